# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a host's repositories offer. The package manager has already read, ordered and filtered the builds."""

import re
from fnmatch import fnmatchcase
from typing import Callable, Dict, List, NamedTuple, Optional, Sequence, Tuple

from ....module_utils.package_managers._hiding import HiddenBy
from ....module_utils.package_managers._repo_loading import Repository
from ....module_utils.probes._packages import Packages


def spec_matches(pattern: str, version: str, release: str) -> bool:
    """Whether the part of a spec after ``name-`` selects this build."""
    return fnmatchcase(version, pattern) or fnmatchcase(version + "-" + release, pattern)


class Spec(NamedTuple):
    """An argument for yum: a name, and what the playbooks append to it."""

    name: str
    suffix: str = ""

    def __str__(self) -> str:
        return self.name + self.suffix

    def selects(self, build: "Build") -> bool:
        return not self.suffix.strip("*") or spec_matches(self.suffix[1:], build.version, build.release)


class Filter(NamedTuple):
    """One setting that hides a build."""

    kind: str
    pattern: Optional[str]


class Build(NamedTuple):
    version: str
    release: str
    repo: Optional[str]  # This is None for the installed build.
    hidden_by: Tuple[Filter, ...]


Lifted = Callable[[Filter], bool]


class Offers:
    """One answer of the packages probe. Every list of builds runs from the oldest to the newest."""

    def __init__(self, answer: Packages) -> None:
        self.answer = answer
        self._selected: Dict[Spec, List[Build]] = {}
        active = [line for line in answer["exclude_lines"] if "exclude=" in line and not line.lstrip().startswith("#")]
        # An excluder's script only removes a pattern together with a space on each side of it.
        self.padded_excludes = frozenset(pattern for line in active for pattern in re.findall(r" (\S+) ", line))
        # The upgrade's own queries drop only the lines that start exactly like this.
        self.queries_see_past_excludes = any(line.startswith("exclude=") for line in active)

    def knows(self, name: str) -> bool:
        return name in self.answer["builds"]

    def builds(self, spec: Spec) -> List[Build]:
        if spec not in self._selected:
            builds = (
                Build(each["version"], each["release"], each["repo"], _filters(each["hidden_by"]))
                for each in self.answer["builds"][spec.name]
            )
            self._selected[spec] = [build for build in builds if spec.selects(build)]
        return self._selected[spec]

    def in_repositories(self, spec: Spec) -> List[Build]:
        return [build for build in self.builds(spec) if build.repo is not None]

    def installable(self, spec: Spec, lifted: Lifted) -> List[Build]:
        """Return the builds that satisfy ``yum install``, which include an installed one."""
        # dnf, unlike yum, takes a build of lower priority when the spec names its version.
        outranked = {Filter("priority", None)} if spec.suffix.strip("*") and self.answer["manager"] == "dnf" else set()
        return [build for build in self.builds(spec) if all(map(lifted, set(build.hidden_by) - outranked))]

    def seen_by_query(self, spec: Spec) -> List[Build]:
        """Return the builds that the upgrade's repoquery finds when it is told to ignore the excluders."""
        return [build for build in self.installable(spec, self.ignored_by_query) if build.repo is not None]

    def ignored_by_query(self, hider: Filter) -> bool:
        return hider.kind == "exclude" and self.queries_see_past_excludes

    def repositories(self, state: str) -> List[Repository]:
        return [repo for repo in self.answer["repos"] if repo["state"] == state]

    def from_cache(self) -> List[Repository]:
        """The repositories that only a plugin can reach, and that were therefore read from the host's cache."""
        return [repo for repo in self.repositories("ok") if repo.get("plugin")]


def _filters(entries: Sequence[HiddenBy]) -> Tuple[Filter, ...]:
    return tuple(Filter(entry["kind"], entry["pattern"]) for entry in entries)
