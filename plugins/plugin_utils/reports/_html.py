# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""report.html: one file that needs no network, and no script for anything but the grid and the copy buttons."""

import base64
import hashlib
import html
import json
import string
from pathlib import Path

from ..basics._finding import WORST_FIRST
from .page._backups import backups
from .page._before_and_after import before_and_after
from .page._change_summary import change_summary
from .page._comparison import comparison
from .page._coverage import checked, left_out
from .page._grid import packed
from .page._header import header, title
from .page._markup import tag
from .page._parts import Report, badge
from .page._repair import repair
from .page._to_do import to_do
from .page._waivers import waivers

_ASSETS = Path(__file__).parent / "page" / "assets"
_STYLES = ("colours.css", "screen.css", "grid.css", "phone.css", "print.css")
_SCRIPTS = ("elements.js", "results.js", "filters.js", "grid.js", "evidence.js", "copy.js", "start.js")
_SECTIONS = (left_out, to_do, repair, before_and_after, change_summary, backups, comparison, waivers)


def render(report: Report) -> str:
    style, script = "".join(map(_asset, _STYLES)), "".join(map(_asset, _SCRIPTS))
    data = json.dumps(packed(report), separators=(",", ":"))
    return string.Template(_asset("report.html")).substitute(
        title=html.escape(title(report)),
        header=header(report),
        sections="\n".join(section(report) for section in _SECTIONS),
        legend=tag("p", [badge(status) for status in WORST_FIRST], class_="legend"),
        checked=checked(report),
        data=data.replace("<", "\\u003c"),  # Or a host's text could close the element that holds it.
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode("utf-8")).digest()).decode("ascii")
