# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the checks of the cluster's health share."""

from ..basics._phases import GO_OR_NO_GO
from ..snapshot._answers import not_in_snapshot
from ._upgrade import Host

NO_GO = "The next step of the window, which restarts more of a cluster that is already short of this."


def skip_if_not_read_then(host: Host, probe: str) -> None:
    """A snapshot of format 1 holds the health of etcd and the masters only before the control plane's upgrade."""
    upgrade = host.upgrade
    if upgrade.phase in GO_OR_NO_GO and not upgrade.has_format(2) and host.probed and probe not in (host.answers or ()):
        raise not_in_snapshot(f"this host's answer to the {probe} probe")
