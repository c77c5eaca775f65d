"""openshift version, and the old spelling of oc adm."""

from .state import lab, minor, openshift_version


def main(arguments):
    if arguments[0] == "version":
        return print_version("openshift")
    from . import oc

    return oc.main(["adm", *arguments[1:]] if arguments[0] == "admin" else arguments[1:])


def print_version(program):
    print(version_text(program, openshift_version()))


def version_text(program, version):
    return f"{program} v{version}\nkubernetes {lab()['kubelets'][str(minor(version))]}"
