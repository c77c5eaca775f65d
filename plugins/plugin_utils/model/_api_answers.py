# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The API's answers, for rules that can do without them."""

from typing import Any

from .._finding import Undecided
from ._upgrade import Upgrade


def if_read(upgrade: Upgrade, read: str) -> Any:
    """None where the read failed, or where the release that took the snapshot did not make it."""
    try:
        return upgrade.api(read)
    except Undecided:
        return None
