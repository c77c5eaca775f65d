# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tells a misspelt setting from a variable of the site's own that shares the prefix."""

import difflib
import re
from typing import Iterable, List

from ..basics._errors import BadInput
from ._settings import OPTIONS

_PREFIX = "preflight_"
_SETTINGS = [_PREFIX + option for option in OPTIONS]
_KNOWN = re.compile(r"preflight_(site_\w+|private_\w+|repair_\w+|verdict|log)")
# Two swapped letters, one wrong letter, or two too many or too few.
_MOST_LETTERS_OFF = 2


def unknown_settings(names: Iterable[str]) -> List[str]:
    """Return the preflight_* variables that resemble no setting. A misspelt setting is refused."""
    others = sorted(name for name in names if name not in _SETTINGS and not _KNOWN.fullmatch(name))
    for name in others:
        meant = min(_SETTINGS, key=lambda setting: _letters_off(name, setting))
        # A name with a digit is not a misspelling, and almost any word is close to a very short name.
        if _letters_off(name, meant) <= _MOST_LETTERS_OFF and not re.search(r"\d", name) and meant != _PREFIX + "log":
            raise BadInput(f"{name} is not a setting. Did you mean {meant}? If it is the site's own, rename it.")
    return [name for name in others if name.startswith(_PREFIX)]


def _letters_off(name: str, setting: str) -> int:
    blocks = difflib.SequenceMatcher(None, name.lower(), setting).get_matching_blocks()
    return len(name) + len(setting) - 2 * sum(block.size for block in blocks)
