"""For each check, what the real installer has shown of it."""

from plugins.plugin_utils.basics._knowledge import sections
from tests.conformance import catalogue
from tests.conformance.agreement import ABORTED, DID_HARM

UNSHOWN = {check for check, section in sections("check").items() if section.text("no_case")}


def proofs():
    """By check, the first case in which the installer aborted or did harm."""
    found = {}
    for case in catalogue.cases():
        outcome = catalogue.outcome_of(case)
        if case.check and not case.disagrees and outcome and outcome["result"] in (ABORTED, DID_HARM):
            found.setdefault(case.check, (case, outcome))
    return found


def in_words():
    """By check, its proof as the reference words it."""
    return {check: f"{outcome['result']}: `{case.id}`" for check, (case, outcome) in proofs().items()}
