# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Masters under Pacemaker, which the upgrade recognizes by the fact file and not by the inventory."""

from typing import List

from ....module_utils.config._facts import PATH
from ....module_utils.repair._file_steps import SetJsonKey
from ...basics._by_hand import CHOICE
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...model._fact_file import FACT_FILE, is_discarded
from ...model._requests import HostProbe
from ...model._services import unit_states
from ...model._upgrade import Host
from ...releases._builds import BUILDS
from ...snapshot._answers import if_known
from ...upstream._causes import task_of
from .._check import host_check

_METHOD = "openshift_master_cluster_method"


def _native_units(host: Host) -> List[str]:
    return [f"{host.upgrade.prefix}-master-{part}" for part in ("api", "controllers")]


_UNITS = HostProbe(
    "services",
    lambda host: (
        {"units": [*_native_units(host), "pacemaker"]} if host.upgrade.does(BUILDS.REFUSES_PACEMAKER) else None
    ),
)


@host_check(
    lambda upgrade: [upgrade.first_master],
    probes=[FACT_FILE, _UNITS],
    variables=[_METHOD],
    repairs="Corrects the method, where the masters have moved to native HA already.",
    by_hand=CHOICE,
)
def pacemaker(host: Host) -> Finding:
    """The first master's fact file does not say that the masters run under Pacemaker, in the builds that refuse it.

    Fix: Move the masters to native HA, and set master.cluster_method to native in the fact file too.
    """
    if not host.upgrade.does(BUILDS.REFUSES_PACEMAKER):
        return skipped("This build does not ask.")
    file = host.answer("fact_file")
    if is_discarded(file, host.upgrade.does) or file["cached"].get("master.cluster_method") != "pacemaker":
        return passed("It does not.")
    fix = Fix("Move the masters to native HA. Then set the method to native, in the inventory and in the fact file.")
    if file["form"] == "json" and _has_moved(host):
        step = SetJsonKey(PATH, "master", "cluster_method", "native")
        fix = Fix("The master runs natively, as the inventory says. Correct the fact file.", steps=[step])
    return Finding(
        FAIL,
        "openshift.fact says that the masters run under Pacemaker.",
        "master.cluster_method=pacemaker",
        f"{task_of('pacemaker', 'play')}, whatever the inventory says.",
        fix,
    )


def _has_moved(host: Host) -> bool:
    """Whether the master already runs without Pacemaker, and the inventory says so.

    The upgrade copies the inventory's method to every master's fact file before it restarts them.
    """
    states = if_known(unit_states, host) or {}
    runs_natively = all(states.get(unit) == "active" for unit in _native_units(host))
    is_off = states.get("pacemaker") == "inactive"
    return runs_natively and is_off and if_known(lambda: host.variables.text(_METHOD)) == "native"
