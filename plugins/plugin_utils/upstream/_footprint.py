# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What each phase of openshift-ansible was recorded to evaluate, use and change. See docs/footprint.md."""

import functools
import json
from pathlib import Path
from typing import Any, Dict, FrozenSet, Mapping

from ..releases._versions import Version, numbers

FOLDER = Path(__file__).with_name("footprints")
DEFINED = FOLDER / "defined.txt"


@functools.lru_cache(maxsize=None)
def recorded_builds() -> Dict[Version, Path]:
    return dict(sorted((numbers(path.stem), path) for path in FOLDER.glob("*.json")))


@functools.lru_cache(maxsize=None)
def footprint(build: Version) -> Mapping[str, Mapping[str, Any]]:
    """A recorded build's footprint, by phase."""
    phases: Dict[str, Any] = json.loads(recorded_builds()[build].read_bytes())
    return phases


def nearest_build(release: Version) -> Version:
    """The recorded build of this release, or else of the next release that has one."""
    return next(build for build in recorded_builds() if build[:2] >= release)


@functools.lru_cache(maxsize=None)
def recorded_variables() -> FrozenSet[str]:
    """Every variable that some phase of a recorded build may evaluate."""
    phases = [phase for build in recorded_builds() for phase in footprint(build).values()]
    return frozenset(name for phase in phases for part in ("evaluated", "perhaps_evaluated") for name in phase[part])


@functools.lru_cache(maxsize=None)
def defined_names() -> FrozenSet[str]:
    """The variables that the roles and plays of some recorded build define."""
    return frozenset(DEFINED.read_text("ascii").split())
