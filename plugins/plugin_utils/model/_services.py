# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The services that a host should be running, and those that it is not."""

from typing import Any, Dict, List, Mapping

from ..basics._finding import not_applicable
from ..snapshot._answers import error_of
from ._requests import HostProbe
from ._upgrade import Host

# Causes that several checks see from different sides.
NODE_DOWN, MASTER_DOWN = "node down", "master down"

# System containers come first: a host that has one keeps docker's rpm too, and leaves it stopped.
RUNTIMES = ("cri-o", "container-engine", "docker", "crio")
_PARTS = ("-node", "-master", "-master-api", "-master-controllers")

SERVICES = HostProbe(
    "services", lambda host: {"units": [host.upgrade.prefix + part for part in _PARTS] + list(RUNTIMES)}
)


def answer_of_tool(host: Host, probe: str, without_tool: str) -> Dict[str, Any]:
    """A probe's answer. That the host lacks the probe's tool proves no fault, so the check then does not apply."""
    error = error_of(host.answers.get(probe)) if host.answers and host.probed else None
    if error and error["kind"] == "missing_tool":
        raise not_applicable(without_tool)
    return host.answer(probe)


def stopped_services(host: Host) -> Dict[str, str]:
    """By unit, systemd's word for its state."""
    states = answer_of_tool(host, "services", "The host has no systemctl to ask.")
    return {unit: states[unit] for unit in _expected(host, states) if states[unit] != "active"}


def _expected(host: Host, states: Mapping[str, str]) -> List[str]:
    prefix = host.upgrade.prefix
    present = [unit for unit in states if host.platform["units"].get(unit) == "present"]
    runtimes = [unit for unit in RUNTIMES if unit in present]
    needs_runtime = host.is_in("nodes") or host.containerized
    units = runtimes[:1] if needs_runtime and all(states[unit] != "active" for unit in runtimes) else []
    if host.is_in("nodes"):
        units.append(prefix + "-node")
    if host.is_in("masters") and "apiserver-pod" not in host.platform["image_tags"]:
        is_split = prefix + "-master-api" in present
        units += [prefix + "-master-api", prefix + "-master-controllers"] if is_split else [prefix + "-master"]
    return [unit for unit in units if unit in present]
