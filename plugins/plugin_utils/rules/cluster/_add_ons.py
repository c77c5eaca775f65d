# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Logging, metrics and the other add-ons that have an upgrade of their own."""

from typing import Optional

from ....module_utils.api.reads._add_ons import Elasticsearch
from ...basics._by_hand import DIAGNOSIS, INSTALLER, on_master
from ...basics._finding import WARN, Finding, Fix, passed, skipped, worst
from ...basics._words import listed
from ...model._add_ons import ADD_ON_PODS, NAMESPACE_VARIABLES, left_behind, namespaces_of
from ...model._api import api_read
from ...model._names import NODE_IDENTITY
from ...model._upgrade import Host, Upgrade
from ...model.nodes._drains import drained
from ...model.nodes._node_objects import own_node
from ...releases._add_ons import ADD_ONS, LOGGING, playbook_of
from ...snapshot._answers import failed
from ...upstream._causes import task_of
from .._check import cluster_check, host_check, in_groups

_ELASTICSEARCH = api_read("elasticsearch", lambda upgrade: drained(upgrade) and namespaces_of(upgrade, LOGGING))


@cluster_check(delegated=[ADD_ON_PODS], variables=NAMESPACE_VARIABLES, by_hand=INSTALLER)
def add_ons(upgrade: Upgrade) -> Finding:
    """The cluster has no logging, metrics or Prometheus that this upgrade leaves at its old version.

    Fix: Upgrade each with its own playbook, after the last node.
    """
    behind = left_behind(upgrade)
    if not behind:
        return passed("No add-on is left behind.")
    return Finding(
        WARN,
        f"The upgrade leaves {listed(behind)} at the old version.",
        "; ".join(f"{name} in {each['namespace']}: {listed(each['tags'])}" for name, each in behind.items()),
        "No task fails, but an add-on is supported only on its own release of OpenShift.",
        Fix(" ".join(_how_to_upgrade(upgrade, name) for name in behind)),
        items=list(behind),
    )


def _how_to_upgrade(upgrade: Upgrade, name: str) -> str:
    playbook, switch = playbook_of(name, upgrade.target), ADD_ONS[name].switch
    if not playbook:
        return f"This release has no playbook for {name}: see its upgrade guide."
    return f"After the last node, run {playbook}" + (f" with {switch}=true." if switch else ".")


@host_check(
    in_groups("nodes"),
    probes=[NODE_IDENTITY],
    delegated=[_ELASTICSEARCH],
    variables=NAMESPACE_VARIABLES,
    by_hand=DIAGNOSIS,
)
def elasticsearch(host: Host) -> Finding:
    """No node that this phase drains runs a pod of an Elasticsearch that is not green.

    Fix: Wait until Elasticsearch is green, with all its pods ready.
    """
    if host.name not in drained(host.upgrade):
        return skipped("This phase does not drain it.")
    clusters = host.upgrade.api("elasticsearch")
    own = [name for name in sorted(clusters) if own_node(host)["name"] in clusters[name]["nodes"]]
    otherwise = "Its Elasticsearch is green." if own else "It runs no pod of Elasticsearch."
    return worst([_unhealthy(name, clusters[name]) for name in own], otherwise)


def _unhealthy(name: str, cluster: Elasticsearch) -> Optional[Finding]:
    status = cluster["status"]
    if cluster["unready"] or status is None:
        state, found = "is not healthy", "not ready: " + listed(cluster["unready"])
    elif failed(status):
        state, found = "did not tell its health", status["error"]["message"]
    elif status != "green":
        state, found = "is not healthy", f"its status is {status}"
    else:
        return None
    return Finding(
        WARN,
        f"The node runs a pod of the Elasticsearch {name}, which {state}.",
        found,
        f"{task_of('drain_deletes_data')} may take away the last copy of a shard. Its logs are then unavailable.",
        Fix(
            "Wait until Elasticsearch is green, with all its pods ready.",
            look=[on_master("oc", "get", "pods", "--namespace=" + cluster["namespace"], "--output=wide")],
        ),
    )
