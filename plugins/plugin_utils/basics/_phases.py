# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The phases of an upgrade that the checks can guard."""

from typing import TYPE_CHECKING, Tuple

if TYPE_CHECKING:
    from typing import Literal

    Phase = Literal["control_plane", "nodes", "upgrade", "scaleup", "after_control_plane", "after_nodes", "health"]
else:
    Phase = str  # Python 3.6 has no Literal.

CONTROL_PLANE: Tuple[Phase, ...] = ("control_plane", "upgrade")
BEFORE_UPGRADE: Tuple[Phase, ...] = ("control_plane", "nodes", "upgrade")
BEFORE: Tuple[Phase, ...] = (*BEFORE_UPGRADE, "scaleup")
AFTER: Tuple[Phase, ...] = ("after_control_plane", "after_nodes")
# In these phases the cluster must be healthy, even if the next playbook would not notice a fault.
GO_OR_NO_GO: Tuple[Phase, ...] = ("nodes", *AFTER)
# This phase is for any day between upgrades. It has no target and no installer.
HEALTH: Phase = "health"
PHASES = (*BEFORE, *AFTER, HEALTH)
