# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The login with which a new node asks for its certificates."""

from ...basics._by_hand import SECRET
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...model.masters._master_config import answer_to
from ...releases._builds import BUILDS
from ...upstream._causes import task_of
from .._check import host_check

_LOGIN = "bootstrap.kubeconfig"


@host_check(
    lambda upgrade: [upgrade.first_master],
    phases=["scaleup"],
    probes=[HostProbe("master_config", lambda _host: {"key_files": [_LOGIN]})],
    by_hand=SECRET,
)
def bootstrap(host: Host) -> Finding:
    """From 3.10, the first master has the bootstrap.kubeconfig that a scale-up copies to the new nodes.

    Fix: Copy the file from another master, or run openshift-master/enable_bootstrap.yml.
    """
    if not host.upgrade.does(BUILDS.SCALEUP_COPIES_BOOTSTRAP_KUBECONFIG):
        return skipped("This build signs the new nodes' certificates itself.")
    if _LOGIN not in answer_to(host, "key_files")["absent"]:
        return passed(f"The first master has {_LOGIN}.")
    return Finding(
        FAIL,
        f"The first master has no /etc/origin/master/{_LOGIN}.",
        "",
        f"{task_of('no_bootstrap_kubeconfig')}, after the new nodes are installed. Its log hides the reason.",
        Fix("Copy the file from another master, or run playbooks/openshift-master/enable_bootstrap.yml."),
    )
