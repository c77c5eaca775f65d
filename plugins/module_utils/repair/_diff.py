# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What --diff shows of an edit. Any line may hold a secret, so it shows only words that are in the playbook."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import difflib
import json
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._step import FileStep  # noqa: F401

_MOST_LINES = 200


def printable(text):
    # type: (str) -> str
    """A control character in a path or a line must not reach the terminal."""
    return re.sub(r"[^ -~]", lambda match: json.dumps(match.group())[1:-1].replace("\x7f", r"\u007f"), text)


def diff_of(step, old, new):
    # type: (FileStep, bytes | None, bytes) -> list[str]
    known = set(re.findall(r"[A-Za-z0-9]+", json.dumps(list(vars(step).values())).replace("\\", " ")))

    def shown(line):
        # type: (str) -> str
        if line.startswith("@@") or (step.harmless_line and re.match(step.harmless_line, line[1:])):
            return line
        return line[0] + re.sub(r"""[^\s"=:,]+""", lambda match: _if_known(match.group(), known), line[1:])

    sides = [step.for_diff(each).decode("utf-8", "replace").split("\n") if each else [] for each in (old, new)]
    lines = list(difflib.unified_diff(sides[0], sides[1], n=0, lineterm=""))[2:]
    more = ["and %d more lines" % (len(lines) - _MOST_LINES)] if len(lines) > _MOST_LINES else []
    return [shown(line) for line in lines[:_MOST_LINES]] + more


def _if_known(word, known):
    # type: (Any, set[str]) -> Any
    parts = re.findall(r"[A-Za-z0-9]+", word)
    return word if known.issuperset(parts) and (parts or len(word) <= 2) else "***"
