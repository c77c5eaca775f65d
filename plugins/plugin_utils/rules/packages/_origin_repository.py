# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repository that an upgrade of origin writes, over the site's own file of that name."""

from typing import Optional

from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._steps import SetVariable
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...model.packages import _installs as installs
from ...releases._repositories import ORIGIN_REPOSITORY_URL, OWN_ORIGIN_REPOSITORY_FROM
from ...snapshot._answers import error_of, not_in_snapshot
from ...upstream._causes import task_of
from .._check import host_check, in_groups

_SWITCH = "openshift_enable_origin_repo"


def _index(host: Host) -> Optional[str]:
    """The first file that yum will ask the written repository for, or None if none is written."""
    upgrade = host.upgrade
    if upgrade.deployment_type != "origin" or not host.variables.flag(_SWITCH, default=True):
        return None
    release = upgrade.target_name.replace(".", "") if upgrade.target >= OWN_ORIGIN_REPOSITORY_FROM else ""
    return ORIGIN_REPOSITORY_URL.format(release) + "repodata/repomd.xml"


@host_check(
    in_groups("masters", "nodes", "etcd", "lb"),
    probes=[HostProbe("endpoints", lambda host: {"downloads": [_index(host)]} if _index(host) else None)],
    variables=[_SWITCH],
    repairs="Has the playbooks leave the site's repository alone.",
)
def origin_repository(host: Host) -> Finding:
    """The repository that the upgrade writes on an origin host answers. Its address has been empty since July 2024.

    Fix: Set openshift_enable_origin_repo=false, and keep a repository of your own, such as one on vault.centos.org.
    """
    url = _index(host)
    if not url or host.atomic or host.platform["distribution"] == "fedora" or not installs.sets_up_repositories(host):
        return skipped("This phase writes no repository of origin's here.")
    if installs.other_product(host):
        return skipped("The host does not run origin: see inventory.deployment_type.")
    downloads = host.answer("endpoints")["downloads"]
    if url not in downloads:
        raise not_in_snapshot("whether origin's repository answers")
    if downloads[url] == 200:
        return passed("The repository answers.")
    error = error_of(downloads[url])
    return Finding(
        FAIL,
        "The upgrade writes origin's repository with an address that does not answer, over any file of that name.",
        f"{url}: {error['message'] if error else f'HTTP {downloads[url]}'}",
        f"The first yum task after {task_of('dead_origin_repository')}, and every later use of yum on the host.",
        Fix(
            f"Set {_SWITCH}=false, and keep a repository of your own, such as one on vault.centos.org.",
            steps=[SetVariable(_SWITCH, False)],
        ),
    )
