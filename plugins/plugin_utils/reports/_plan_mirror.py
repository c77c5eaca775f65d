# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The plan's files for a site without internet access."""

from pathlib import Path
from typing import Any, Dict, Iterable, Mapping

from ._terminal import printable

PAIRS, SCRIPT = "image-pairs.txt", "mirror-images.sh"
FILES = ("images.txt", PAIRS, SCRIPT, "rpms.txt", "repositories.txt")


def render(plan: Mapping[str, Any]) -> Dict[str, str]:
    mirrors = [hop["mirror"] for hop in plan["hops"]]
    pairs = (pair for mirror in mirrors for pair in mirror["images"])
    contents = [
        _lines(image for hop in plan["hops"] for image in hop["images"]),
        _lines(f"{pair['source'] or '-'} {pair['destination'] or '-'}" for pair in pairs),
        Path(__file__).with_name(SCRIPT).read_text(encoding="ascii"),
        _lines(rpm for mirror in mirrors for rpm in mirror["rpms"]),
        _lines(repository for mirror in mirrors for repository in mirror["repositories"]),
    ]
    return dict(zip(FILES, contents))


def _lines(texts: Iterable[str]) -> str:
    return "".join(sorted({printable(text) + "\n" for text in texts}))
