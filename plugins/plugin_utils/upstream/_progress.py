# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The tasks that mark how far an upgrade has got, by their names in the last builds of 3.2 to 3.11."""

import functools
import re
from typing import Dict, Iterable, List, NamedTuple, Tuple

from ._map import without_role


class Change(NamedTuple):
    words: str  # The hosts are added to them.
    tasks: str  # A regular expression for a whole name, in any case.
    undone_by: str = "(?!)"
    caution: str = ""  # What it means until the upgrade has been run again.
    on_hosts: bool = True


_NO_UPDATE = "Run no `yum update` on a host whose excluder is lifted."
_PAST_RETURN = "The masters are part-way: go on with the same playbook and build, and start no other phase first."
_HALF_A_NODE = "A node that was being upgraded may be down: see that the others have room for the next drain."

CHANGES = [
    Change(
        "Lifted the OpenShift excluder, and left it off",
        "disable openshift excluder",
        "(enable|install) openshift excluder.*",
        _NO_UPDATE,
    ),
    Change(
        "Lifted the docker excluder, and left it off",
        "disable docker excluder",
        "(enable|install) docker excluder.*",
        _NO_UPDATE,
    ),
    Change("Installed the target's excluders", "install (docker|openshift) excluder.*"),
    Change("Backed up etcd", "generate etcd backup"),
    Change("Replaced etcd's certificates", "unarchive cert tarball"),
    Change("Upgraded etcd", "update etcd( rpm.*)?|update to latest etcd image"),
    Change(
        "Stopped etcd's service for its static pod", "(stop, disable and )?mask old etcd service", caution=_PAST_RETURN
    ),
    Change(
        "Migrated the stored objects",
        "upgrade (all|job) storage|migrate storage post policy reconciliation",
        on_hosts=False,
    ),
    Change("Upgraded OpenShift's rpms", "upgrade packages"),
    Change("Upgraded the master's rpms", "upgrade master packages.*", caution=_PAST_RETURN),
    Change(
        "Upgraded the master's static pods",
        "update master static pods|remove atomic-openshift-master package",
        caution=_PAST_RETURN,
    ),
    Change("Restarted the master's services", "restart master( api| controllers)?", caution=_PAST_RETURN),
    Change("Rebooted the master", "restart master system"),
    Change(
        "Reconciled the default roles or SCCs",
        "reconcile (cluster roles|cluster role bindings|security context constraints)",
        on_hosts=False,
    ),
    Change(
        "Cordoned the node, and left it unschedulable",
        "mark node unschedulable|mark unschedulable if host is a node",
        "set node schedulability",
        "Uncordon a node that should take pods: some builds keep a node as they find it.",
    ),
    Change("Drained the node", "(drain|evacuate) node for kubelet upgrade"),
    Change(
        "Stopped the node's services",
        "stop (node services?|node and openvswitch services|rpm based services)",
        "start (node service|services)|restart (rpm )?node( service)?|set node schedulability",
        _HALF_A_NODE,
    ),
    Change("Upgraded docker", "upgrade docker|install docker upgrade rpm"),
    Change("Upgraded the node's rpms", "upgrade node packages|install new node packages"),
    Change("Updated the routers' or the registry's image", "update (router|registry) image to .*", on_hosts=False),
]
_ANY = re.compile("|".join(f"{change.tasks}|{change.undone_by}" for change in CHANGES), re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def marks_progress(task: str) -> bool:
    return bool(_ANY.fullmatch(without_role(task)))


def changes_left(changed: Iterable[Tuple[str, str]]) -> List[Tuple[Change, List[str]]]:
    """From each task and a host that it changed, in the run's order, to what was not undone again."""
    hosts: Dict[Change, Dict[str, None]] = {change: {} for change in CHANGES}
    for task, host in changed:
        name = without_role(task)
        for change in CHANGES:
            if re.fullmatch(change.tasks, name, re.IGNORECASE):
                hosts[change][host] = None
            elif re.fullmatch(change.undone_by, name, re.IGNORECASE):
                hosts[change].pop(host, None)
    return [(change, list(names)) for change, names in hosts.items() if names]
