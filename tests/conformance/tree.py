"""A copy of openshift-ansible that is ready to run in the lab."""

import re
from dataclasses import dataclass
from pathlib import Path

_METADATA = re.compile(rb"169\.254\.169\.254|metadata\.google\.internal")
_ENTRY_POINTS = {"control_plane": "upgrade_control_plane", "nodes": "upgrade_nodes", "upgrade": "upgrade"}


class NotReady(Exception):
    pass


@dataclass(frozen=True)
class Tree:
    folder: Path
    build: str

    def playbook(self, phase):
        if phase == "scaleup":
            return self.folder / "playbooks/openshift-node/scaleup.yml"
        release = "v" + "_".join(self.build.split(".")[:2])
        return self.folder / "playbooks/byo/openshift-cluster/upgrades" / release / f"{_ENTRY_POINTS[phase]}.yml"


def ready_tree(folder):
    folder = Path(folder).resolve()
    spec = folder / "openshift-ansible.spec"
    version = spec.is_file() and re.search(r"^Version:\s*(\S+)", spec.read_text(), re.MULTILINE)
    if not version:
        raise NotReady(f"{folder} is not a checkout of openshift-ansible: it has no {spec.name} with a version.")
    files = (path for part in ("playbooks", "roles", "library") for path in sorted((folder / part).rglob("*")))
    callers = [
        str(path.relative_to(folder)) for path in files if path.is_file() and _METADATA.search(path.read_bytes())
    ]
    if callers:
        raise NotReady(f"{folder} still names a cloud's metadata address. Take it out of: {', '.join(callers)}")
    return Tree(folder, version.group(1))
