# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What time it is in the cluster. The controller's clock, which dates the snapshot, may be the one that is wrong."""

from datetime import datetime, timedelta
from typing import List, NamedTuple, Optional

from ..basics._finding import Undecided
from ..basics._memo import once_each
from ..snapshot._document import time_of
from ._upgrade import GROUPS, NEW_GROUPS, Host, Upgrade

# A smaller offset changes no verdict on a certificate or a waiver.
_MOST_SECONDS_OFF = 300


class Offset(NamedTuple):
    """How far a host's clock is ahead of the controller's, as a range: it was read at some time during the probe."""

    least: float
    most: float
    host: str


def offset(host: Host) -> Offset:
    clock, span = host.platform["clock"], host.visit
    return Offset(clock - span["ended"], clock - span["started"], host.name)


@once_each
def usual_offset(upgrade: Upgrade) -> Optional[Offset]:
    """Return the median of the hosts' offsets. Of two middle values, take the one closer to the controller."""
    offsets: List[Offset] = sorted(offset(host) for host in upgrade.hosts(*GROUPS, *NEW_GROUPS) if host.probed)
    middle = [offsets[(len(offsets) - 1) // 2], offsets[len(offsets) // 2]] if offsets else []
    return min(middle, key=lambda each: abs(each.least + each.most), default=None)


def controller_lag(upgrade: Upgrade) -> float:
    """Return the seconds by which the controller is certainly behind the hosts, or a negative number if it is ahead."""
    usual = usual_offset(upgrade)
    if usual and usual.least > _MOST_SECONDS_OFF:
        return usual.least
    return usual.most if usual and usual.most < -_MOST_SECONDS_OFF else 0


def cluster_time(upgrade: Upgrade) -> datetime:
    """Return the time of the snapshot by the hosts' clocks, which decide whether a certificate is valid."""
    return time_of(upgrade.snapshot) + timedelta(seconds=controller_lag(upgrade))


@once_each
def latest_time(upgrade: Upgrade) -> datetime:
    """Return the later of the controller's and the hosts' time, so that a wrong clock cannot prolong a waiver."""
    try:
        return max(time_of(upgrade.snapshot), cluster_time(upgrade))
    except (LookupError, TypeError, OverflowError, Undecided):  # host.clock reports the damaged answer.
        return time_of(upgrade.snapshot)
