# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""EPEL's release rpm, which late builds of origin 3.11 install on every run."""

from typing import Any, Dict, List, Optional

from ....module_utils.probes._epel import VARIABLE
from ...basics._by_hand import ELSEWHERE
from ...basics._finding import FAIL, WARN, Finding, Fix, passed, skipped
from ...basics._steps import SetVariable
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...model.packages import _excluders as excluders
from ...model.packages import _installs as installs
from ...model.packages import _repositories as repos
from ...model.packages._excluders import EXCLUDER_VARIABLES
from ...model.packages._offers import Spec
from ...model.packages._repositories import packages_probe
from ...releases._builds import BUILDS
from ...releases._repositories import EPEL_RELEASE_URL
from ...snapshot._answers import if_known
from ...upstream._causes import task_of
from .._check import host_check, in_groups

_TASK = task_of("epel_not_fetched")


_PACKAGE = "epel-release"


def _source(host: Host) -> Optional[str]:
    """Return the rpm's URL, file or package name, or None if the phase does not install it."""
    upgrade = host.upgrade
    if upgrade.deployment_type != "origin" or not upgrade.does(BUILDS.INSTALLS_EPEL):
        return None
    if not installs.sets_up_repositories(host):
        return None
    return host.variables.text(VARIABLE) or EPEL_RELEASE_URL


def _is_file(source: str) -> bool:
    return source.endswith(".rpm")


def _request(host: Host) -> Optional[Dict[str, Any]]:
    source = _source(host)
    return {"source": EPEL_RELEASE_URL if source == EPEL_RELEASE_URL else None} if _is_file(source or "") else None


def _package(host: Host) -> List[str]:
    source = _source(host)
    return [_PACKAGE if _is_file(source) else source] if source else []


_PROBES = [HostProbe("epel", _request, [VARIABLE]), packages_probe(_package)]


@host_check(
    in_groups("masters", "nodes", "etcd", "lb"),
    probes=_PROBES,
    variables=[*EXCLUDER_VARIABLES, VARIABLE],
    repairs="Has it taken from the host's repositories.",
    by_hand=ELSEWHERE,
)
def epel(host: Host) -> Finding:
    """An origin host can get EPEL's release rpm, in the builds that install it.

    Fix: Enable a repository that has epel-release, or name a copy of the rpm in the inventory.
    """
    source = _source(host)
    if not source or host.atomic or host.platform["distribution"] == "fedora":
        return skipped("This phase does not install it here.")
    if not _is_file(source):
        return _by_name(host, Spec(source))
    error = host.error("epel")
    status = None if error else host.answer("epel")["status"]
    if status == 200:
        return passed("It can be fetched.")
    is_certain = status in (404, 410) or bool(error and error["kind"] == "unreachable")
    return Finding(
        FAIL if is_certain else WARN,
        "EPEL's release rpm cannot be fetched.",
        "{0}: {1}".format(source, error["message"] if error else "not found" if is_certain else f"HTTP {status}"),
        _TASK + ", which fetches it even if it is installed.",
        _from_repositories(host),
    )


def _from_repositories(host: Host) -> Fix:
    text, steps = (
        f"Set {VARIABLE} to {_PACKAGE}, to take it from the host's repositories.",
        [SetVariable(VARIABLE, _PACKAGE)],
    )
    found = if_known(repos.offers, host, _PACKAGE)
    if found and found.installable(Spec(_PACKAGE), excluders.lifted_by_phase(host)):
        return Fix(text, steps=steps)
    return Fix(text + " First enable one that has it, such as extras.", proposed=steps)


def _by_name(host: Host, spec: Spec) -> Finding:
    found, lifted = repos.offers(host, spec.name), excluders.lifted_by_phase(host)
    if found.installable(spec, lifted):
        return passed(f"yum finds {spec}.")
    breaks, fix = _TASK + ".", Fix(f"Enable a repository that has it, or set {VARIABLE} to a copy.")
    return repos.obstacle(host, [spec], lifted, breaks) or repos.not_offered(host, [spec], breaks, fix)
