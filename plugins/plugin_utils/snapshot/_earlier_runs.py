# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the releases that wrote the earlier snapshot formats read from a cluster.

A variable that such a run did not record would look unset, so only the checks that it read for can be judged.
"""

import functools
import json
from pathlib import Path
from typing import Any, FrozenSet, Mapping, NamedTuple, Optional

CONVERTED_FROM = "converted_from"  # In a snapshot: the format in which it was taken, if that is an earlier one.
# This marks a converted snapshot that is replayed with settings that need more data. A missing answer is then
# `unknown`.
WHAT_IF = "what_if"
CHANGE_SUMMARY = "change_summary"  # This part of the report reads variables of its own, as a check does.


class Run(NamedTuple):
    checks: FrozenSet[str]
    probes: FrozenSet[str]  # The probes that it ran on every host where those checks need them today.


@functools.lru_cache(maxsize=None)
def run_of(snapshot_format: int) -> Run:
    """earlier_runs.json lists what each format's release added to the one before."""
    additions = json.loads(Path(__file__).with_name("earlier_runs.json").read_bytes())[:snapshot_format]
    return Run(*(frozenset(name for each in additions for name in each[part]) for part in Run._fields))


def was_taken_for(snapshot: Mapping[str, Any], check_id: str) -> bool:
    """Whether the release that took the snapshot read what this check needs."""
    if CONVERTED_FROM not in snapshot or check_id.startswith("custom."):
        return True
    return check_id in run_of(snapshot[CONVERTED_FROM]).checks


def is_too_old_for(snapshot: Mapping[str, Any], probe: Optional[str]) -> bool:
    """Whether the snapshot's age explains why it lacks this probe's whole answer, or with None a part of an answer."""
    is_excused = CONVERTED_FROM in snapshot and WHAT_IF not in snapshot
    return is_excused and probe not in run_of(snapshot[CONVERTED_FROM]).probes
