# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The parts of a document that is written both as Markdown and as a page. Text between backticks is code."""

import re
from typing import Iterable, List, NamedTuple, Optional, Sequence, Union

from ..basics._finding import Status

_CODE = re.compile(r"`([^`|]+)`")


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # These words open it, in bold.
    status: Optional[Status] = None  # The status of the finding that it tells.


class Caution(NamedTuple):
    lead: str
    text: str


class Items(NamedTuple):
    texts: Sequence[str]


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Code(NamedTuple):
    language: str
    lines: Sequence[str]


Part = Union[Heading, Paragraph, Caution, Items, Table, Code]


def without_empty(parts: Iterable[Part]) -> List[Part]:
    def content(part: Part) -> object:
        return part.text or part.lead if isinstance(part, Paragraph) else part[-1]

    return [part for part in parts if content(part)]


def words_and_code(text: str) -> List[str]:
    """Split the text so that every second piece is code."""
    return _CODE.split(text)
