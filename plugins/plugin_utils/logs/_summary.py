# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads the "Failure summary" with which openshift-ansible closes a run. It is often all that a ticket holds."""

import re
from typing import Dict, List

from . import _lines as lines
from ._run import Failure

_LABEL = re.compile(r"^[ \t_*`]*(?:\d+\. +)?(Hosts?|Play|Task|Message|Details): +", re.MULTILINE)
# A message's further lines are indented, unless a paste has lost that.
_END = re.compile(r"\n\s*\n(?=\S)|\n(?:```|~~~|\[\w+@)")
# Indentation beyond this margin belongs to the message, and may show that a secret is nested.
_MARGIN = re.compile(r"^ {15}", re.MULTILINE)


def summarised(text: str) -> List[Failure]:
    pieces = _LABEL.split(lines.LOG_PREFIX.sub("", text))[1:]
    entries: List[Dict[str, str]] = []
    for label, value in zip(pieces[::2], pieces[1::2]):
        label = "Hosts" if label == "Host" else label
        if not entries or label in entries[-1]:
            entries.append({})
        first, _newline, rest = _END.split(value)[0].partition("\n")
        entries[-1][label] = f"{first}\n{_MARGIN.sub('', rest)}".strip() if label in ("Message", "Details") else first
    return [
        Failure(
            entry.get("Play", "").strip(),
            entry.get("Task", "").strip(),
            host,
            "\n".join(entry[label] for label in ("Message", "Details") if label in entry),
            task_number=number,
        )
        for number, entry in enumerate(entries)
        if "Message" in entry or ("Task" in entry and "Hosts" in entry)
        for host in re.findall(r"(?:^|,) *([^\s,]+)", entry.get("Hosts", "")) or [""]
    ]
