# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The build that yum takes for what the upgrade asks of it."""

from typing import Optional

from .._upgrade import Host
from ._excluders import lifted_by_phase
from ._offers import Spec
from ._repositories import offers
from ._target_version import package_suffix


def yums_choice(host: Host) -> Optional[str]:
    """The version that yum will install on this host."""
    spec = Spec(host.upgrade.prefix, package_suffix(host))
    builds = offers(host, spec.name).installable(spec, lifted_by_phase(host))
    return builds[-1].version if builds else None
