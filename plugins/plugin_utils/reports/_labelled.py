# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lines with a label before them, wrapped for a terminal."""

import textwrap
from typing import Iterable, List

from ._terminal import printable

_WIDTH = 118
_MARGIN = 11


def labelled(label: str, paragraphs: Iterable[str], wrap: bool = True) -> List[str]:
    """Lay out paragraphs under a label, if there are any.

    A log's lines are not wrapped, so that users can search for them.
    """
    rows = [row for text in paragraphs for row in (_wrapped(text) if wrap else [text])]
    return [printable(f"  {'' if number else label}".ljust(_MARGIN) + row) for number, row in enumerate(rows)]


def _wrapped(text: str) -> List[str]:
    return textwrap.wrap(text, _WIDTH - _MARGIN, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
