# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What is wrong with a fact file in itself, whichever host it is on."""

import json
from typing import Any, Callable, List, Mapping, Optional, Sequence

from ...module_utils.config._facts import PATH
from ...module_utils.probes._fact_file import FactFile
from ...module_utils.repair._file_steps import ReplaceText, SetJsonKey, WriteFile
from ..basics._by_hand import IN_PART
from ..basics._finding import FAIL, WARN, Finding, Fix
from ..basics._words import listed
from ..releases._builds import BUILDS
from ..releases._versions import Does
from ..upstream._causes import task_of
from ._requests import HostProbe

LOST = "the cached facts are lost"

_DISCARDED = {
    "garbage": "is not JSON",
    "byte_order_mark": "starts with a byte-order mark, which the upgrade's JSON reader refuses",
    "ini": "is in the old INI form, which this release no longer reads",
}
RESTORE = f"Restore {PATH} from a backup, with mode 0600. Do not delete it."


def is_discarded(description: FactFile, does: Does) -> bool:
    """Whether the upgrade treats the file as empty, and overwrites it."""
    return description["form"] in _DISCARDED and not (
        description["form"] == "ini" and does(BUILDS.READS_LEGACY_FACT_FILE)
    )


def problems(description: FactFile, does: Does, rebuilt: Callable[[], Mapping[str, Any]] = dict) -> List[Finding]:
    """``description`` is what the fact_file probe made of the content. ``rebuilt`` gives the facts of the live host."""
    form = description["form"]
    if is_discarded(description, does):
        fix = rebuilding(rebuilt())
        if form == "byte_order_mark":
            step = ReplaceText(PATH, "^\ufeff", "", "Remove the byte-order mark")
            fix = Fix(f"Remove the mark from {PATH}.", steps=[step])
        breaks = "No task fails: the upgrade discards the file in silence, with every setting that it held."
        return [Finding(WARN, f"openshift.fact {_DISCARDED[form]}.", "", breaks, fix, cause=LOST)]
    found = []
    if form == "not_an_object" or description["broken_roles"]:
        what = (
            "The role " + listed(description["broken_roles"]) + " in"
            if description["broken_roles"]
            else "The top level of"
        )
        breaks = "The first openshift_facts task, with a traceback."
        fix = _mending_roles(description["broken_roles"], rebuilt())
        found.append(Finding(FAIL, what + " openshift.fact is not a JSON object.", "", breaks, fix, cause=LOST))
    fault = session_secrets_fault(description["secret_lengths"]) if does(BUILDS.READS_MASTER_FACTS) else None
    if fault:
        steps = [SetJsonKey(PATH, "master", key, None) for key in sorted(description["secret_lengths"])]
        fix = Fix(
            f"Remove both session keys from {PATH}, or copy the secrets of session-secrets.yaml into it.",
            steps=steps,
        )
        summary = f"The cached session secrets {fault}."
        found.append(
            Finding(
                FAIL,
                summary,
                "",
                f"The first openshift_facts task: {task_of('broken_fact_file', 'invalid_message')}.",
                fix,
            )
        )
    return found


def rebuilding(facts: Mapping[str, Any], other_way: str = "") -> Fix:
    step = WriteFile(PATH, json.dumps(facts, sort_keys=True), "0600")
    return Fix(
        f"Rebuild {PATH} from the host's live configuration, or restore it from a backup.{other_way}", steps=[step]
    )


def _mending_roles(roles: Sequence[str], facts: Mapping[str, Any]) -> Fix:
    if not roles:
        return rebuilding(facts)
    steps = [SetJsonKey(PATH, role, None, facts.get(role, {})) for role in roles if role != "?"]
    text = f"Rebuild the damaged role in {PATH} from the host's live configuration, or restore the file from a backup."
    return Fix(text, steps=steps, by_hand=IN_PART if "?" in roles else "")


def session_secrets_fault(lengths: Mapping[str, Optional[List[int]]]) -> Optional[str]:
    if not lengths:
        return None
    if len(lengths) == 1:
        return "hold only one of the two lists"
    signing, encryption = lengths["session_auth_secrets"], lengths["session_encryption_secrets"]
    if signing is None or encryption is None:
        return "are not lists"
    if len(signing) != len(encryption):
        return "are lists of different lengths"
    if any(length < 32 for length in signing):
        return "include an authentication secret of fewer than 32 characters"
    if any(length not in (16, 24, 32) for length in encryption):
        return "include an encryption secret that is not 16, 24 or 32 characters long"
    return None


FACT_FILE = HostProbe("fact_file")
