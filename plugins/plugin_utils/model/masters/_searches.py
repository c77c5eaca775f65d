# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The searches that a master makes among the stored objects, and the findings that their answers become."""

from typing import Callable, Dict, Mapping, NamedTuple, Optional, Sequence

from ....module_utils.api.reads._refusals import Refused
from ....module_utils.repair._api_steps import PatchObject
from ...basics._by_hand import if_in_part
from ...basics._finding import ASSUMED, FAIL, Finding, Fix, worst
from ...basics._words import count, listed

_MOST_SHOWN = 3


class Search(NamedTuple):
    name: str  # The search's name in the API probe.
    kind: str
    fault: str
    fix: str
    # This returns the step that fixes the named object.
    step: Callable[[str], Optional[PatchObject]] = lambda name: None
    # The finding says this if the search is incomplete.
    left_open: str = "The objects were too many to read all. The rest are taken to be valid."


def finding_of(search: Search, found: Refused, breaks: str = "") -> Optional[Finding]:
    total, names, causes = found["count"], found["names"], found.get("causes")
    if not total:
        return None
    shown = listed(names[:_MOST_SHOWN] + [f"{total - _MOST_SHOWN} more"] * (total > _MOST_SHOWN))
    steps = [step for step in map(search.step, names) if step]
    return Finding(
        FAIL,
        f"The cluster has {count(total, search.kind)} {search.fault}.",
        f"{shown} (see {listed(causes)})" if causes else shown,
        breaks,
        Fix(search.fix, steps=steps, by_hand=if_in_part(len(steps), total)),
        items=names + [f"{total - len(names)} more that {search.name} found"] * (total > len(names)),
    )


def summed_up(
    problems: Sequence[Optional[Finding]], searches: Sequence[Search], answers: Mapping[str, Refused], otherwise: str
) -> Finding:
    finding = worst(problems, otherwise)
    made = [(search, answers[search.name]) for search in searches if search.name in answers]
    evidence: Dict[str, object] = {search.name: found["names"] for search, found in made if found["count"]}
    left_open = dict.fromkeys(search.left_open for search, found in made if not found["complete"])
    if left_open:
        evidence[ASSUMED] = " ".join(left_open)
    return finding._replace(evidence={**(finding.evidence or {}), **evidence})
