# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads a probe's answer in a snapshot, or the error that stands in its place."""

from typing import TYPE_CHECKING, Callable, Optional, TypeVar, Union

from ...module_utils.host._types import Error, Failure
from ..basics._finding import NotAsked, Undecided, cannot_tell

if TYPE_CHECKING:
    from typing_extensions import ParamSpec, TypeIs

    Arguments = ParamSpec("Arguments")

Answer = TypeVar("Answer")

NOT_HELD = "The snapshot does not hold"

_FIXES = {
    "timeout": "Find what keeps it waiting, or raise preflight_timeout.",
    "missing_tool": "Install it.",
    "absent": "Restore the file, or correct the host's groups in the inventory.",
    "malformed": "Correct the file, or restore it from a backup.",
    "too_large": "Restore the file from a backup: no healthy one is that large.",
    "too_deep": "Restore the file from a backup: no healthy one is nested that deeply.",
    "variable": "Define what it refers to, or give the vault password with --ask-vault-pass.",
    "crash": "Run again. If it recurs, report it with snapshot.json.",
}


def failed(answer: object) -> "TypeIs[Failure]":
    """Whether a probe returned an error in place of this answer."""
    return isinstance(answer, dict) and isinstance(answer.get("error"), dict)


def error_of(answer: object) -> Optional[Error]:
    return answer["error"] if failed(answer) else None


def known(answer: Union[Answer, Failure]) -> Answer:
    """Return a probe's answer, or a part of one. Raise Undecided if the probe could not read it."""
    if not failed(answer):
        return answer
    error = answer["error"]
    message = error["message"].rstrip(".") + "."
    sentence = "T" + message[1:] if message.startswith("the ") else message
    raise cannot_tell(sentence, _FIXES.get(error["kind"], "Repair it on the host, and run again."))


def if_known(
    read: "Callable[Arguments, Answer]", *arguments: "Arguments.args", **options: "Arguments.kwargs"
) -> Optional[Answer]:
    """Call ``read``, and return None if its answer is not known. This is for a rule that can do without it."""
    try:
        return read(*arguments, **options)
    except Undecided:
        return None


def not_in_snapshot(what: str, cluster_wide: bool = False, probe: Optional[str] = None) -> Undecided:
    """Say that a part of an answer was not asked for, or with ``probe`` that the host never ran that probe."""
    return NotAsked(not_probed(what, cluster_wide).finding, probe)


def not_probed(what: str, cluster_wide: bool = False) -> Undecided:
    """Say that the snapshot lacks an answer that a run of any release would hold."""
    return cannot_tell(
        f"{NOT_HELD} {what}.",
        "Run the pre-flight against the cluster with these settings.",
        cluster_wide=cluster_wide,
    )
