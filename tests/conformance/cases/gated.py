"""One playbook imports our gate, and then the real upgrade."""

from tests.conformance.case import LAST_BUILDS, case
from tests.lab.contents import File
from tests.lab.installation import FACT_FILE


@case(control_plane=LAST_BUILDS, gated=True, installed="3.5")
def gated_with_a_history(cluster):
    return cluster


@case(control_plane=LAST_BUILDS, gated=True, installed="3.5", check="excluders.available")
def gated_without_excluders(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    cluster.target_repository.remove("atomic-openshift-excluder", "atomic-openshift-docker-excluder")


@case(upgrade=LAST_BUILDS, gated=True, repaired=True)
def broken_then_repaired(cluster):
    master, node = cluster.host("master1"), cluster.host("node1")
    # repair.yml fixes these.
    node.repositories.remove(cluster.target.repository_id)
    node.files[FACT_FILE] = File(node.files[FACT_FILE], 0o755)
    node.files["/etc/dnsmasq.d/site.conf"] = "cache-size=150\n"
    # inventory.patch fixes these.
    cluster.vars["openshift_release"] = f"v{cluster.source.release}"
    master.vars["openshift_master_console_port"] = 443
    node.groups.append("new_nodes")
