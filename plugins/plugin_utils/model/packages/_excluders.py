# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The two excluder rpms: their switches, their specs and the exclude patterns that they own."""

import re
from typing import List, NamedTuple

from ...releases._builds import BUILDS
from ...releases._versions import Does
from ...snapshot._variables import Variables
from .. import _scope as scope
from .._upgrade import Host
from ._offers import Filter, Lifted, Spec
from ._repositories import packages_probe, raw_offers
from ._target_version import PIN, package_suffix, pin_suffix

# The upgrade installs them in this order.
KINDS = ("docker", "openshift")

_DOCKER_PATTERN = re.compile(r"docker\*1\.\d\d\*")
_OPENSHIFT_PARTS = (
    "",
    "-clients",
    "-clients-redistributable",
    "-dockerregistry",
    "-hyperkube",
    "-master",
    "-node",
    "-pod",
    "-recycle",
    "-sdn-ovs",
    "-tests",
)
EXCLUDER_VARIABLES = ["(openshift_)?enable_(excluders|docker_excluder|openshift_excluder)"]


class Excluder(NamedTuple):
    kind: str
    prefix: str

    @property
    def name(self) -> str:
        """The name of the rpm, and of its script."""
        return self.prefix + ("-docker-excluder" if self.kind == "docker" else "-excluder")

    def switches(self, does: Does) -> List[str]:
        """Return the variables that can turn the excluder off. The first one that is defined wins."""
        names = [f"enable_{self.kind}_excluder", "enable_excluders"]
        spellings = ("openshift_", "") if does(BUILDS.READS_PREFIXED_EXCLUDER_SWITCHES) else ("",)
        return [spelling + name for name in names for spelling in spellings]

    def is_on(self, variables: Variables, does: Does) -> bool:
        return variables.flag(*self.switches(does), default=True)

    def owns(self, pattern: str) -> bool:
        if self.kind == "docker":
            return bool(_DOCKER_PATTERN.fullmatch(pattern))
        own = any(pattern == self.prefix + part for part in _OPENSHIFT_PARTS)
        return own or pattern == f"tuned-profiles-{self.prefix}-node"

    def spec(self, suffix: str, does: Does, manager: str = "yum") -> Spec:
        exact = manager == "dnf" and does(BUILDS.DNF_SPEC_HAS_NO_GLOB)
        return Spec(self.name, suffix + ("" if exact else "*"))


def both(host: Host) -> List[Excluder]:
    return [Excluder(kind, host.upgrade.prefix) for kind in KINDS]


def switched_on(host: Host) -> List[Excluder]:
    return [excluder for excluder in both(host) if excluder.is_on(host.variables, host.upgrade.does)]


def changed_by_phase(host: Host) -> List[Excluder]:
    """The excluders that this phase updates and lifts on this host."""
    return switched_on(host) if host.name in scope.excluders_lifted(host.upgrade) and not host.atomic else []


def install_spec(host: Host, excluder: Excluder) -> Spec:
    """Return the strictest spec that this phase gives yum. Most builds install before they know the version."""
    upgrade = host.upgrade
    knows_version = (
        upgrade.phase == "scaleup"
        or upgrade.does(BUILDS.INSTALLS_EXCLUDERS_TWICE)
        or (
            upgrade.does(BUILDS.RESOLVES_VERSION_BEFORE_EXCLUDERS)
            and upgrade.upgrades_control_plane
            and host.is_in("masters")
        )
    )
    suffix = package_suffix(host) if knows_version else pin_suffix(host.variables.text(PIN))
    # Ansible calls the package manager dnf only on Fedora, and yum everywhere else.
    return excluder.spec(suffix, upgrade.does, "dnf" if host.platform["distribution"] == "fedora" else "yum")


def lifted_by_phase(host: Host) -> Lifted:
    """Return a test for the filters that no longer apply once the upgrade has lifted the excluders."""
    excluders, padded = changed_by_phase(host), raw_offers(host).padded_excludes

    def lifted(hider: Filter) -> bool:
        pattern = hider.pattern or ""
        return hider.kind == "exclude" and pattern in padded and any(each.owns(pattern) for each in excluders)

    return lifted


EXCLUDER_PACKAGES = packages_probe(lambda host: [host.upgrade.prefix] + [each.name for each in both(host)])
