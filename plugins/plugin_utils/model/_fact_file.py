# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What is wrong with a fact file in itself, whichever host it is on."""

from typing import List, Mapping, Optional

from ...module_utils.config._facts import PATH
from ...module_utils.probes._fact_file import FactFile
from ..basics._finding import FAIL, WARN, Finding, Fix
from ..basics._words import listed
from ..releases._fact_file import READS_LEGACY_FACT_FILE, READS_MASTER_FACTS
from ..releases._versions import Version
from ._requests import HostProbe

LOST = "the cached facts are lost"

_DISCARDED = {
    "garbage": "is not JSON",
    "byte_order_mark": "starts with a byte-order mark, which the upgrade's JSON reader refuses",
    "ini": "is in the old INI form, which this release no longer reads",
}
RESTORE = f"Restore {PATH} from a backup, with mode 0600. Do not delete it."


def is_discarded(description: FactFile, build: Version) -> bool:
    """Whether the upgrade takes the file for an empty one, and overwrites it."""
    return description["form"] in _DISCARDED and not (description["form"] == "ini" and build in READS_LEGACY_FACT_FILE)


def problems(description: FactFile, build: Version) -> List[Finding]:
    """``description`` is what the fact_file probe made of the content."""
    form = description["form"]
    if is_discarded(description, build):
        fix = Fix(RESTORE)
        if form == "byte_order_mark":
            fix = Fix("Remove the mark.", on_host=[r"sed -i '1s/^\xef\xbb\xbf//' " + PATH])
        breaks = "No task: the upgrade discards the file in silence, with every setting that it held."
        return [Finding(WARN, f"openshift.fact {_DISCARDED[form]}.", "", breaks, fix, cause=LOST)]
    found = []
    if form == "not_an_object" or description["broken_roles"]:
        what = (
            "The role " + listed(description["broken_roles"]) + " in"
            if description["broken_roles"]
            else "The top level of"
        )
        breaks = "The first openshift_facts task, with a traceback."
        fix = Fix("Make it an object, or restore the file from a backup.")
        found.append(Finding(FAIL, what + " openshift.fact is not a JSON object.", "", breaks, fix, cause=LOST))
    fault = session_secrets_fault(description["secret_lengths"]) if build in READS_MASTER_FACTS else None
    if fault:
        fix = Fix("Copy the secrets from session-secrets.yaml into the file, or remove both keys from it.")
        summary = f"The cached session secrets {fault}."
        found.append(Finding(FAIL, summary, "", 'The first openshift_facts task: "Invalid facts detected".', fix))
    return found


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
