# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The file that Cisco's ACI plugin is deployed from."""

from typing import Any, Dict, Optional

from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._phases import CONTROL_PLANE
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...model.inventory._refusals import runs_install_checks
from ...releases._builds import BUILDS
from ...upstream._causes import task_of
from .._check import host_check

_FILE = "aci_deployment_yaml_file"


def _path(host: Host) -> str:
    tested = host.upgrade.does(BUILDS.REFUSES_ACI_WITHOUT_FILE) and runs_install_checks(host.upgrade)
    return host.variables.text(_FILE) if tested and host.variables.flag("openshift_use_aci") else ""


def _request(host: Host) -> Optional[Dict[str, Any]]:
    return {"paths": [_path(host)]} if _path(host).startswith("/") else None


@host_check(
    lambda upgrade: [upgrade.first_master],
    phases=CONTROL_PLANE,
    probes=[HostProbe("system", _request)],
    variables=[_FILE, "openshift_use_aci"],
    by_hand=UNKNOWN_VALUE,
)
def aci_file(host: Host) -> Finding:
    """With ACI, the file that aci_deployment_yaml_file names is on the first master.

    Fix: Copy the file to the first master, or correct the variable.
    """
    path = _path(host)
    if not path.startswith("/"):
        return skipped("The upgrade looks for no such file, or at a path that depends on the login.")
    if path not in host.answer("system")["absent"]:
        return passed("It is there.")
    fix = Fix(f"Copy the file to the first master, or correct {_FILE}. The controller is not searched.")
    return Finding(FAIL, "ACI's deployment file does not exist.", path, f"{task_of('aci_file_missing')}.", fix)
