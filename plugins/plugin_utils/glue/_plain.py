# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns Ansible's values into plain JSON."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

TEXT = type(b"".decode("ascii"))


def plain(value):
    # type: (Any) -> Any
    """Strip Ansible's wrappers: vaulted, tagged, unsafe and lazy values."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if hasattr(value, "keys"):
        return dict((plain(key), plain(value[key])) for key in value)
    if isinstance(value, (list, tuple, set)):
        return [plain(item) for item in value]
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else "".join([TEXT(value), ""])


def without_unset(settings):
    # type: (dict[str, Any]) -> dict[str, Any]
    return dict((name, value) for name, value in settings.items() if value not in (None, ""))
