# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which systemd units a host has, and on which ports it listens."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Literal

    from ._context import Context  # noqa: F401

    UnitState = Literal["present", "masked"]

_UNIT_FOLDERS = ("/etc/systemd/system", "/run/systemd/system", "/usr/lib/systemd/system")
_LISTENER = re.compile(b" *[0-9]+: [0-9A-F]+:([0-9A-F]{4}) [0-9A-F]+:0000 0A ")


def unit_state(context, unit):
    # type: (Context, str) -> UnitState | None
    for folder in _UNIT_FOLDERS:
        path = os.path.join(folder, unit + ".service")
        if context.exists(path):
            return "masked" if context.follow_links(path) == os.devnull else "present"
    return None


def listening_ports(context):
    # type: (Context) -> list[int]
    ports = set()  # type: set[int]
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        try:
            with context.open(table) as lines:  # A busy master's table is too long to read whole.
                ports.update(int(match.group(1), 16) for match in map(_LISTENER.match, lines) if match)
        except IOError:  # IPv6 is off.
            continue
    return sorted(ports)
