"""Stand-ins for the tools that the lab cannot run. Each prints text in the form that RHEL 7's tool does."""

import shlex

from tests.lab.contents import File

THIN_POOL = """\
Containers: 31
 Running: 24
Images: 18
Server Version: 1.12.6
Storage Driver: devicemapper
 Pool Name: docker--vg-docker--pool
 Pool Blocksize: 524.3 kB
 Backing Filesystem: xfs
 Data file:
 Metadata file:
 Data Space Used: 19.5 GB
 Data Space Total: 20.5 GB
 Data Space Available: 1 GB
 Metadata Space Used: 950.3 kB
 Metadata Space Total: 54.53 MB
Logging Driver: journald
Docker Root Dir: /var/lib/docker
"""
LOOPBACK = THIN_POOL.replace("19.5 GB", "2.1 GB") + " Data loop file: /var/lib/docker/devicemapper/devicemapper/data\n"
OVERLAY = """\
Server Version: 1.13.1
Storage Driver: overlay2
 Backing Filesystem: xfs
 Supports d_type: true
 Native Overlay Diff: true
Docker Root Dir: /var/lib
"""


def docker(info=OVERLAY, images=()):
    rows = ["REPOSITORY  TAG  IMAGE ID  CREATED  SIZE"]
    rows += ["{}  {}  5f2c0d1e9a77  3 weeks ago  238 MB".format(*image.rsplit(":", 1)) for image in images]
    listing = "\n".join(rows)
    return _script(f"case $1 in info) echo {shlex.quote(info)} ;; images) echo {shlex.quote(listing)} ;; esac")


def systemctl(*failed, stopped=()):
    """systemd 219 unloads a unit that is stopped and disabled, and then calls it unknown."""
    states = dict.fromkeys(failed, "failed") | dict.fromkeys(stopped, "unknown")
    cases = "".join(f"{unit}) echo {state} ;; " for unit, state in states.items())
    return _script(f"shift; for unit; do case $unit in {cases}*) echo active ;; esac; done")


def wrapped_oc():
    """By path, the script that containerized hosts of 3.1 and 3.2 have for oc, and a docker that runs the lab's oc.

    As in a container, that oc sees neither the caller's variables nor any /root/.kube but the one that is mounted.
    """
    wrapper = """\
mkdir -p ~/.kube
echo 'This oc runs in a container.' >&2
docker run -v ~/.kube:/root/.kube -e KUBECONFIG=/root/.kube/config --entrypoint oc openshift/origin "$@"
"""
    docker = """\
[ "$1" = run ] || exit 1
mounted=${3%%:*} variable=$5
shift 8
case $1 in --config=*) flag=--kubeconfig=${1#*=}; shift ;; esac
exec unshare --mount sh -ec 'mount --bind "$0" /root/.kube; exec "$@"' "$mounted" \\
    env -i HOME=/root "$variable" /opt/kube/bin/oc $flag "$@"
"""
    return {"/usr/local/bin/oc": _script(wrapper), "/usr/bin/docker": _script(docker)}


def oc_with_changed_sccs(*names):
    """The lab's oc, with the one command of OpenShift 3's that the checks use."""
    lines = "".join(f"echo securitycontextconstraints.security.openshift.io/{name}; " for name in names)
    command = "adm policy reconcile-sccs --additive-only=true -o name"
    return _script(f'if [ "$*" = "{command}" ]; then {lines}exit; fi\nexec /opt/oc "$@"')


def _script(text):
    return File(f"#!/bin/sh\n{text}\n", 0o755)
