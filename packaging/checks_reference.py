# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints docs/checks.md, the reference of checks, from the rules themselves."""

import re
from typing import List

from plugins.plugin_utils.judge._catalogue import CHECKS, GROUPS
from plugins.plugin_utils.judge._explanations import Explanation, explanation_of
from tests.conformance import evidence

_INTRODUCTION = """\
# Checks

<!-- Generated from the rules by `make docs`. -->

Each row says what holds when the check passes. Select checks with `preflight_checks`, by id, group or glob. A check
runs before `control_plane`, `nodes` and `upgrade`, unless its row names other phases. A check that compares hosts is
skipped by the ad-hoc actions. "Repair" says what the steps of its fixes do, where they have any. The last column names
a [conformance case](conformance.md) in which the real installer aborted or did harm, or says why there is none, and
links public reports. [`explain`](diagnose.md#explain-a-check) adds what a check reads, and upstream's tasks and builds.
"""
_HEAD = ["Check", "Passes when", "Result for each", "Notes", "Fix", "Repair", "With the real installer"]


def _text(words: str) -> str:
    """Outside code, Markdown would take a star for emphasis, and a word in angle brackets for a tag."""
    pieces = words.split("`")
    pieces[::2] = [piece.replace("*", r"\*").replace("<", r"\<") for piece in pieces[::2]]
    return "`".join(pieces)


def _row(explanation: Explanation) -> List[str]:
    check = explanation.check
    reports = ", ".join(f"[{re.split('[/=]', report.url)[-1]}]({report.url})" for report in explanation.reports)
    return [
        f"`{check.id}`",
        _text(check.description),
        "host" if check.concerns else "cluster",
        "; ".join(explanation.notes),
        _text(check.fix),
        _text(check.repairs) or "by hand",
        explanation.evidence + (f" Reports: {reports}" if reports else ""),
    ]


def reference() -> str:
    lines = [_INTRODUCTION]
    proofs = evidence.in_words()
    for group in sorted(GROUPS):
        rows = [_row(explanation_of(check, proofs, {})) for check in CHECKS if check.group == group]
        lines += [
            "## " + group,
            "",
            *("| {} |".format(" | ".join(row)) for row in [_HEAD, ["---"] * len(_HEAD), *rows]),
            "",
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference(), end="")
