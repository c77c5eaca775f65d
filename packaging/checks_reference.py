# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints docs/checks.md, the reference of checks, from the rules themselves."""

from typing import List

from plugins.plugin_utils.basics._phases import BEFORE_UPGRADE
from plugins.plugin_utils.judge._catalogue import CHECKS, GROUPS
from plugins.plugin_utils.rules._check import Check
from tests.conformance import evidence

_INTRODUCTION = """\
# Checks

<!-- Generated from the rules by `make docs`. -->

Each row says what holds when the check passes. Select checks with `preflight_checks`, by id, group or glob. A check
runs before `control_plane`, `nodes` and `upgrade`, unless its row names other phases. A check that compares hosts is
skipped by the ad-hoc actions. The last column names a [conformance case](conformance.md) in which the real installer
aborted or did harm, or says why there is none.
"""


def _phases(check: Check) -> str:
    extra = [phase for phase in check.phases if phase not in BEFORE_UPGRADE]
    if not set(BEFORE_UPGRADE) <= set(check.phases):
        return "only " + ", ".join(check.phases)
    return "also " + ", ".join(extra) if extra else ""


def _row(check: Check, proof: str) -> str:
    notes = [
        _phases(check),
        "compares hosts" if check.compares_hosts else "",
        "waived by `{}` in `openshift_disable_check`".format("`, `".join(check.waived_by)) if check.waived_by else "",
    ]
    cells = [
        f"`{check.id}`",
        " ".join(check.description.split()).replace("*", r"\*"),
        "host" if check.concerns else "cluster",
        "; ".join(filter(None, notes)),
        proof,
    ]
    return "| {} |".format(" | ".join(cells))


def reference() -> str:
    lines: List[str] = [_INTRODUCTION]
    proofs = evidence.in_words()
    header = "| Check | Passes when | Result for each | Notes | With the real installer |"
    for group in sorted(GROUPS):
        lines += ["## " + group, "", header, "|---|---|---|---|---|"]
        lines += [_row(check, proofs.get(check.id, "")) for check in CHECKS if check.group == group] + [""]
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference(), end="")
