"""What the stand-ins know of their host."""

import json
import subprocess
from functools import cache
from pathlib import Path

FOLDER = Path("/var/lib/lab")


class Refusal(Exception):
    """The tool prints this, and exits with status 1."""


@cache
def lab():
    """Written at boot, from the cluster's description."""
    return json.loads((FOLDER / "lab.json").read_text())


def rpm_version(name):
    query = subprocess.run(["rpm", "-q", "--queryformat", "%{VERSION}\n", name], capture_output=True, text=True)
    return query.stdout.split()[-1] if query.returncode == 0 else None


def openshift_version():
    """The version of the rpms or, on a containerized host, of the image that the node's service is set to run."""
    service = lab()["service"]
    of_rpms = rpm_version(service) or rpm_version(f"{service}-clients")
    return of_rpms or version_of_tag(assignments(f"/etc/sysconfig/{service}-node")["IMAGE_VERSION"])


def version_of_tag(tag):
    """A tag such as v3.9, or latest, stands for the newest build that was published under it."""
    wanted = [] if tag == "latest" else tag.removeprefix("v").split(".")
    return next((each for each in lab()["versions"] if each.split(".")[: len(wanted)] == wanted), ".".join(wanted))


def minor(version):
    return int(version.split(".")[1])


def assignments(path):
    lines = Path(path).read_text().splitlines() if Path(path).exists() else []
    pairs = (line.partition("=") for line in lines if not line.startswith("#"))
    return {name: value.strip("\"'") for name, _, value in pairs}


def options(arguments, with_values=()):
    """Split a command line into its words and its options."""
    words, found, rest = [], {}, iter(arguments)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if not argument.startswith("-") or argument == "-":
            words.append(argument)
        else:
            found[name] = value if equals else next(rest) if name in with_values else "true"
    return words, found
