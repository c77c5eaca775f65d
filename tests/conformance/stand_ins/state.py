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
    return rpm_version(lab()["service"]) or rpm_version(lab()["service"] + "-clients")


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
