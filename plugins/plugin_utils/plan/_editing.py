# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Changed copies of a snapshot. Nothing is changed in place: hosts share their answers, and hops their snapshots."""

from typing import Any, Callable, Dict, Hashable, Mapping, Tuple

from ..snapshot._answers import error_of

Snapshot = Mapping[str, Any]
Answers = Dict[str, Any]


def usable(answer: Any) -> bool:
    return isinstance(answer, dict) and not error_of(answer)


def without(answer: Mapping[str, Any], *keys: str) -> Dict[str, Any]:
    """A rule that needs what is left out says so, and cannot pass."""
    return {key: value for key, value in answer.items() if key not in keys}


def change(answers: Answers, probe: str, **fields: Any) -> None:
    """Replace one answer in a host's own copy of its answers, unless the probe had failed."""
    if usable(answers.get(probe)):
        answers[probe] = dict(answers[probe], **fields)


def with_hosts(snapshot: Snapshot, changed: Mapping[str, Answers]) -> Snapshot:
    return dict(snapshot, hosts=dict(snapshot["hosts"], **changed))


def with_reads(snapshot: Snapshot, *dropped: str, **reads: Any) -> Snapshot:
    """With other answers of the API, where it answered at all."""
    answers = snapshot["cluster"].get("api", {})
    if not usable(answers.get("api")):
        return snapshot
    api = dict(without(answers["api"], *dropped), **reads)
    return dict(snapshot, cluster=dict(snapshot["cluster"], api=dict(without(answers, *dropped), api=api)))


def sharing(compute: Callable[..., Any]) -> Callable[..., Any]:
    """Keep equal answers one object, which the rules rely on to do their work once."""
    results: Dict[Tuple[Hashable, ...], Any] = {}

    def shared(answer: Any, *arguments: Hashable) -> Any:
        key = (id(answer), *arguments)
        if key not in results:
            results[key] = compute(answer, *arguments)
        return results[key]

    return shared
