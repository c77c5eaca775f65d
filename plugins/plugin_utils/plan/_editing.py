# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Makes changed copies of a snapshot. Nothing changes in place, because hosts share answers and hops share data."""

from typing import Any, Callable, Dict, Hashable, Mapping, Tuple

from ..snapshot._answers import error_of

Snapshot = Mapping[str, Any]
Answers = Dict[str, Any]


def usable(answer: Any) -> bool:
    return isinstance(answer, dict) and not error_of(answer)


def without(answer: Mapping[str, Any], *keys: str) -> Dict[str, Any]:
    """Copy a dictionary without these keys. A rule that needs one of them then says so, and cannot pass."""
    return {key: value for key, value in answer.items() if key not in keys}


def change(answers: Answers, probe: str, **fields: Any) -> None:
    """Replace one answer in the host's own copy of its answers, unless the probe had failed."""
    if usable(answers.get(probe)):
        answers[probe] = dict(answers[probe], **fields)


def with_hosts(snapshot: Snapshot, changed: Mapping[str, Answers]) -> Snapshot:
    return dict(snapshot, hosts=dict(snapshot["hosts"], **changed))


def with_reads(snapshot: Snapshot, *dropped: str, **reads: Any) -> Snapshot:
    """Copy the snapshot with other answers from the API. If the API did not answer, nothing changes."""
    answers = snapshot["cluster"].get("api", {})
    if not usable(answers.get("api")):
        return snapshot
    api = dict(without(answers["api"], *dropped), **reads)
    return dict(snapshot, cluster=dict(snapshot["cluster"], api=dict(without(answers, *dropped), api=api)))


def sharing(compute: Callable[..., Any]) -> Callable[..., Any]:
    """Make equal answers one object. The rules rely on that to do their work only once."""
    results: Dict[Tuple[Hashable, ...], Any] = {}

    def shared(answer: Any, *arguments: Hashable) -> Any:
        key = (id(answer), *arguments)
        if key not in results:
            results[key] = compute(answer, *arguments)
        return results[key]

    return shared
