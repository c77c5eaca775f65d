"""The five failures from the field that the checks began with, on their own builds."""

from tests.conformance.case import case
from tests.lab.healthy import reinstall
from tests.lab.installation import FACT_FILE

_WITHIN_3_3 = {"source": "3.3.0.35", "target": "3.3.1.3"}


def _before_the_excluders(cluster):
    for host in cluster.hosts:
        host.remove_excluders()


@case(upgrade=["3.3.22"], ansible="2.1", check="topology.master_is_node")
def master_not_a_node(cluster):
    master = cluster.host("master1")
    master.groups.remove("nodes")
    reinstall(cluster, master, cluster.source)
    _before_the_excluders(cluster)


def _masters_excluder_is_lifted(live):
    lifted = live.on_host("master1", ["atomic-openshift-excluder", "status"]).status
    return "the master's excluders stay lifted" if lifted else None


@case(
    nodes=["3.6.80", "3.6.121"], ansible="2.3", check="topology.master_in_node_phase", harm=_masters_excluder_is_lifted
)
def node_phase_selects_master(cluster):
    cluster.host("node1").remove_excluders()


@case(control_plane=["3.5.48"], ansible="2.3", check="excluders.available")
def nodes_without_repository(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    node = cluster.host("node1")
    node.repositories.remove(cluster.target.repository_id)
    node.repositories.append(cluster.source.repository_id)


@case(control_plane=["3.3.47"], ansible="2.3", check="fact_cache.complete", **_WITHIN_3_3)
def lost_fact_file(cluster):
    _before_the_excluders(cluster)
    cluster.host("master1").files[FACT_FILE] = None


@case(control_plane=["3.3.58"], ansible="2.3", check="fact_cache.default_subdomain", **_WITHIN_3_3)
def lost_fact_file_and_no_subdomain(cluster):
    lost_fact_file(cluster)
    del cluster.vars["openshift_master_default_subdomain"]


@case(control_plane=["3.10.21"], check="node_name.agree")
def short_hostname(cluster):
    cluster.host("master1").hostname = "master1"


@case(control_plane=["3.10.21"])
def hostname_is_the_fqdn(cluster):
    return cluster
