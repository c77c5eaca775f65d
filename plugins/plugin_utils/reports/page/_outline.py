# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An outline as the body of a page, with links to its main headings."""

from typing import Any, List, Sequence

from .._outline import Caution, Heading, Items, Paragraph, Part, Table, words_and_code
from ._markup import Markup, table, tag
from ._parts import badge, block


def body(parts: Sequence[Part]) -> Markup:
    starts = [place for place, part in enumerate(parts) if isinstance(part, Heading) and part.level == 2]
    bounds = list(zip([0, *starts], [*starts, len(parts)]))
    opening, *sections = [[_part(part) for part in parts[start:end]] for start, end in bounds]
    links = [_link(number, parts[start:end]) for number, (start, end) in enumerate(bounds[1:], 1)]
    return tag(
        "main",
        tag("header", opening, tag("nav", links) if links else ""),
        [tag("section", content, id=f"part-{number}") for number, content in enumerate(sections, 1)],
        class_="outline",
    )


def _link(number: int, parts: Sequence[Part]) -> Markup:
    return tag("a", next(part.text for part in parts if isinstance(part, Heading)), href=f"#part-{number}")


def _part(part: Part) -> Markup:
    if isinstance(part, Heading):
        return tag(f"h{part.level}", part.text)
    if isinstance(part, Paragraph):
        content = [part.status and [badge(part.status), " "], _led(part.lead, part.text)]
        return tag("p", content, class_="lead") if part.lead else tag("p", content)
    if isinstance(part, Caution):
        return tag("p", _led(part.lead, part.text), class_="caution fail")
    if isinstance(part, Items):
        return tag("ul", [tag("li", _text(text)) for text in part.texts])
    if isinstance(part, Table):
        return table(part.headings, [[_text(cell) for cell in row] for row in part.rows])
    # The change board reads every command, so none of a plan's is folded. A list of images or rpms may be.
    return block("\n".join(part.lines), may_fold=not part.language)


def _led(lead: str, text: str) -> List[Any]:
    return [lead and [tag("strong", _text(lead)), " "], _text(text)]


def _text(text: str) -> List[Any]:
    return [tag("code", each) if place % 2 else each for place, each in enumerate(words_and_code(text))]
