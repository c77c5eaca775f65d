"""A folder of origin's programs that are ready to run in the lab: FOLDER/3.11.0/openshift, oc and so on."""

import mmap
import re
from dataclasses import dataclass
from pathlib import Path

from tests.conformance.tree import NotReady

ON_HOSTS = "/opt/origin"
_METADATA_ADDRESSES = (b"169.254.169.254", b"169.254.170.2", b"metadata.google.internal")


@dataclass(frozen=True)
class Programs:
    folder: Path
    versions: tuple[str, ...]

    @property
    def releases(self):
        return [version.rpartition(".")[0] for version in self.versions]

    def version(self, release):
        return self.versions[self.releases.index(release)]

    def has(self, release, name):
        return release in self.releases and (self.folder / self.version(release) / name).is_file()

    def path(self, release, name):
        """Return where a lab host finds the program."""
        if not self.has(release, name):
            raise NotReady(f"{self.folder} has no {name} of {release}.")
        return f"{ON_HOSTS}/{self.version(release)}/{name}"


def ready_programs(folder):
    folder = Path(folder).resolve()
    releases = [each.parent for each in folder.glob("*/openshift") if re.fullmatch(r"3\.\d+\.\d+", each.parent.name)]
    if not releases:
        raise NotReady(f"{folder} holds none of origin's programs. It should have, for example, 3.11.0/openshift.")
    callers = [str(path.relative_to(folder)) for each in releases for path in each.iterdir() if _names_metadata(path)]
    if callers:
        raise NotReady(f"{folder} still names a cloud's metadata address. Take it out of: {', '.join(sorted(callers))}")
    return Programs(folder, tuple(sorted((each.name for each in releases), key=lambda name: int(name.split(".")[1]))))


def _names_metadata(path):
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as content:
        return any(content.find(address) >= 0 for address in _METADATA_ADDRESSES)
