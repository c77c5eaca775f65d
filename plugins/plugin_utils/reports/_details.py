# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""All that one result says beyond its summary, as labelled text for the page and for JUnit."""

import json
from typing import Any, List, Mapping, Tuple

from ._terminal import printable

VERBATIM = ("Inventory", "Commands", "Evidence")  # The labels of text that is there to be copied.

Row = Mapping[str, Any]
Details = List[Tuple[str, str]]


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def details(row: Row) -> Details:
    evidence = {name: value for name, value in row["evidence"].items() if name != "found"}
    return _present(
        [("Waiver", waiver_terms(row["waiver"]) if row.get("waiver") else None)]
        + [("Found", row["evidence"].get("found")), ("Breaks", row["breaks"])]
        + remedy_details(row["remedy"] or {})
        + [("Evidence", json.dumps(evidence, indent=2, ensure_ascii=False) if evidence else None)]
    )


def remedy_details(remedy: Row) -> Details:
    return _present(
        [
            ("Fix", remedy.get("text")),
            ("Disrupts", remedy.get("disrupts")),
            ("Inventory", "\n".join(remedy.get("inventory", ()))),
            ("Commands", "\n".join(remedy.get("commands", ()))),
        ]
    )


def waiver_terms(waiver: Row) -> str:
    expiry = "expires {}".format(waiver["expires"]) if waiver["expires"] else "no expiry"
    return "{} (otherwise {}; {})".format(waiver["reason"], waiver["status"], expiry)


def _present(fields: List[Tuple[str, Any]]) -> Details:
    return [(label, printable_lines(str(text))) for label, text in fields if text]
