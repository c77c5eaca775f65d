# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The snapshot as a document: its format version, its limits, and its compact form."""

import contextlib
import json
from datetime import datetime
from typing import TYPE_CHECKING, Any, Dict, Iterator, Mapping, Optional

from ...module_utils.host._files import MAX_DEPTH, refuse_deep_nesting
from ...module_utils.host._probe import ProbeError
from ..basics._errors import BadInput
from ._answers import failed
from ._earlier_runs import CONVERTED_FROM

if TYPE_CHECKING:
    from ._answer_types import Answers

SCHEMA = 3
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
MAX_BYTES = 256 * 1024 * 1024

# Below this, a reference saves nothing and makes the file harder to read.
_SHORTEST_SHARED_ANSWER = 300
_SHAPE = {
    "taken_at": str,
    "settings": dict,
    "controller": {"installer": {"version": (str, type(None))}, "inventory_sources": list},
    "inventory": {"groups": dict, "hosts": dict},
    "hosts": dict,
    "cluster": dict,
}


class AnswerPool:
    """Lets hosts that gave the same answer share one object. Most of a large cluster's answers are equal."""

    def __init__(self) -> None:
        self._answers: Dict[str, Any] = {}

    def share(self, answers: Mapping[str, Any]) -> Dict[str, Any]:
        return {
            probe: self._answers.setdefault(json.dumps(answer, sort_keys=True), answer)
            for probe, answer in answers.items()
        }


def time_of(snapshot: Mapping[str, Any]) -> datetime:
    """Return the time at which the snapshot was taken, in UTC."""
    return datetime.strptime(snapshot["taken_at"], TIME_FORMAT)


def compact(snapshot: Mapping[str, Any]) -> Dict[str, Any]:
    """Replace each long answer that an earlier host also gave by ``{"same_as": host}``."""
    first_to_give: Dict[Any, str] = {}
    hosts: Dict[str, Any] = {}
    for name, answers in snapshot["hosts"].items():
        hosts[name] = {}
        for probe, answer in answers.items():
            giver = first_to_give.get((probe, id(answer)))
            hosts[name][probe] = {"same_as": giver} if giver else answer
            if not giver and len(json.dumps(answer)) >= _SHORTEST_SHARED_ANSWER:
                first_to_give[probe, id(answer)] = name
    return dict(snapshot, hosts=hosts)


def opened(document: Any, origin: str) -> Dict[str, Any]:
    """Check a stored snapshot, and expand it. ``origin`` names it in a refusal."""
    if not isinstance(document, dict) or not isinstance(document.get("schema"), int) or "results" in document:
        raise BadInput(f"{origin} is not a snapshot. Give the snapshot.json of a pre-flight run.")
    if document["schema"] < 1:
        raise BadInput(f"{origin} is damaged: there is no format {document['schema']}.")
    if document["schema"] > SCHEMA:
        raise BadInput(
            f"{origin} has format {document['schema']}, and this release reads up to {SCHEMA}. Update the collection."
        )
    try:
        refuse_deep_nesting(document, origin)
    except ProbeError:
        raise nested_too_deeply(origin) from None
    with refusing_damage(origin):
        _require_shape(document, _SHAPE)
        _require_hosts(document)
        time_of(document)
        if document.get(CONVERTED_FROM, 1) not in range(1, SCHEMA):
            raise ValueError(CONVERTED_FROM)
        return dict(document, hosts=_expanded(document["hosts"]))


@contextlib.contextmanager
def refusing_damage(origin: str) -> Iterator[None]:
    """Turn the errors of code that reads a stored document into a message that the document is damaged."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        cause = str(error)[:200]
        raise BadInput(f"{origin} is damaged: a part is missing or has the wrong form ({cause}).") from None


def masters_of(snapshot: Mapping[str, Any]) -> Dict[str, Optional[str]]:
    """Return what identifies a cluster: its masters' inventory names, with their machine ids where known."""
    api: "Answers" = snapshot["cluster"].get("api", {})
    masters = {}
    for name in snapshot["inventory"]["groups"]["masters"]:
        answers: "Answers" = snapshot["hosts"].get(name, api if api.get("host") == name else {})
        platform = answers.get("platform")
        machine_id = platform["machine_id"] if platform and not failed(platform) else None
        masters[name] = machine_id if machine_id and isinstance(machine_id, str) else None
    return masters


def same_cluster(ours: Mapping[str, Optional[str]], theirs: Mapping[str, Optional[str]]) -> bool:
    """Compare by machine id where possible. Two clusters may both have a master1, and one master may be rebuilt."""
    shared = [name for name in ours if name in theirs]
    agreements = [ours[name] == theirs[name] for name in shared if ours[name] and theirs[name]]
    return any(agreements) if agreements else bool(shared)


def nested_too_deeply(origin: str) -> BadInput:
    return BadInput(f"{origin} is nested deeper than the limit of {MAX_DEPTH} levels.")


def _require_shape(document: Mapping[str, Any], shape: Mapping[str, Any]) -> None:
    for key, expected in shape.items():
        if not isinstance(document[key], dict if isinstance(expected, dict) else expected):
            raise TypeError(key)
        if isinstance(expected, dict):
            _require_shape(document[key], expected)


def _require_hosts(document: Mapping[str, Any]) -> None:
    inventory = document["inventory"]
    for names in list(inventory["groups"].values()) + [document["controller"]["inventory_sources"]]:
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise TypeError("a list of names")
    for entry in inventory["hosts"].values():
        if not isinstance(entry["variables"], dict) or not isinstance(entry.get("unreadable", {}), dict):
            raise TypeError("variables")
    if not all(isinstance(answers, dict) for answers in document["cluster"].values()):
        raise TypeError("cluster")


def _expanded(hosts: Mapping[str, Any]) -> Dict[str, Any]:
    def expand(probe: str, answer: Any) -> Any:
        return hosts[answer["same_as"]][probe] if isinstance(answer, dict) and list(answer) == ["same_as"] else answer

    return {
        name: {probe: expand(probe, answer) for probe, answer in answers.items()} for name, answers in hosts.items()
    }
