# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What this phase restarts on a host."""

from typing import Callable, Dict, List, Optional

from ..basics._finding import Undecided
from ..releases._builds import BUILDS
from . import _scope as scope
from ._etcd import runs_in_container
from ._upgrade import Host
from .packages._installs import CRIO, ETCD_UPGRADE, SDN, etcd_upgrades

RESTART_MODE, CRIO_ONLY, DOCKER_UPGRADE = "openshift_rolling_restart_mode", "openshift_use_crio_only", "docker_upgrade"
RESTART_VARIABLES = [RESTART_MODE, CRIO_ONLY, DOCKER_UPGRADE, SDN, CRIO, ETCD_UPGRADE]

Test = Callable[[Host], bool]


def _master(host: Host) -> bool:
    return host.upgrade.upgrades_control_plane and host.is_in("masters")


def _etcd(host: Host) -> bool:
    return host.upgrade.upgrades_control_plane and host.is_in("etcd")


def _node(host: Host) -> bool:
    return host.name in scope.node_parts(host.upgrade)


def _sdn(host: Host) -> bool:
    return host.is_in("nodes") and host.variables.flag(SDN, default=True)


def _docker(host: Host) -> bool:
    upgrade = host.upgrade
    always = upgrade.does(BUILDS.ALWAYS_RESTARTS_DOCKER)
    for_static_pods = host.is_in("masters") and upgrade.does(BUILDS.STOPS_DOCKER_ON_MASTERS)
    return _node(host) and (always or for_static_pods) and not host.variables.flag(CRIO_ONLY)


def _etcd_restarts(host: Host) -> bool:
    in_a_pod = host.is_in("masters") and host.upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS)
    goes_with_the_node = host.is_in("etcd") and _node(host) and runs_in_container(host)
    return (_etcd(host) and (in_a_pod or bool(etcd_upgrades(host)))) or goes_with_the_node


def _newer_docker(host: Host) -> bool:
    upgrades = _node(host) or (_etcd(host) and host.containerized)
    return upgrades and not host.atomic and host.variables.flag(DOCKER_UPGRADE, default=True)


def _sdn_rolls_out(host: Host) -> bool:
    """Whether the SDN's pods restart on every node.

    They do in the builds that do not set the daemon sets to OnDelete.
    """
    upgrade = host.upgrade
    rolls = upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS) and not upgrade.does(BUILDS.EDITS_SDN_DAEMON_SETS)
    return upgrade.upgrades_control_plane and rolls and _sdn(host)


_CERTAIN: Dict[str, Test] = {
    "etcd": _etcd_restarts,
    "API": _master,
    "controllers": _master,
    "node": lambda host: _node(host) or (host.is_in("nodes") and scope.restarts_every_node(host.upgrade)),
    "docker": _docker,
    "cri-o": lambda host: _node(host) and host.upgrade.does(BUILDS.STOPS_CRIO) and host.variables.flag(CRIO),
    "Open vSwitch": lambda host: _node(host) and host.upgrade.does(BUILDS.STOPS_OPENVSWITCH) and _sdn(host),
    "SDN pods": lambda host: _node(host) and host.upgrade.does(BUILDS.DELETES_SDN_PODS) and _sdn(host),
    "dnsmasq": lambda host: _node(host) and host.upgrade.does(BUILDS.RESTARTS_DNSMASQ),
}
# These restart if the upgrade finds a newer package or image for them.
_POSSIBLE: Dict[str, Test] = {
    "etcd": lambda host: _etcd(host) and runs_in_container(host) and host.variables.flag(ETCD_UPGRADE, default=True),
    "docker": _newer_docker,
    "SDN pods": _sdn_rolls_out,
}


def restarts(host: Host) -> List[str]:
    return [name for name, test in _CERTAIN.items() if _answer(test, host)]


def may_restart(host: Host) -> List[str]:
    """Return the services that may restart, and those for which the snapshot cannot tell."""
    answers = {name: _answer(test, host) for name, test in _CERTAIN.items()}
    possible = [name for name, test in _POSSIBLE.items() if _answer(test, host) is not False]
    return [name for name, answer in answers.items() if answer is None or (not answer and name in possible)]


def reboots(host: Host) -> bool:
    return bool(_answer(lambda host: _master(host) and host.variables.text(RESTART_MODE) == "system", host))


def _answer(test: Test, host: Host) -> Optional[bool]:
    try:
        return test(host)
    except Undecided:
        return None
