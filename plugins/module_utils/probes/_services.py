# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which of OpenShift's services are running."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._commands import last_line
from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

# systemd 219 calls a stopped unit "unknown" once it has unloaded it. One that is reloading is running.
_SYNONYMS = {"unknown": "inactive", "reloading": "active"}


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, str]
    """Return systemd's state for each unit."""
    units = request["units"]
    output = context.run(["systemctl", "is-active"] + units)
    states = output.stdout.split()
    if len(states) != len(units):
        raise ProbeError("unreadable", "systemctl failed: %s" % last_line(output.stderr))
    return dict((unit, _SYNONYMS.get(state, state)) for unit, state in zip(units, states))
