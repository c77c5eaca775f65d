"""Changes on which our verdict is known to be wrong. Once a rule is right, take `disagrees` off its case."""

from tests.conformance.case import LAST_3_9, LAST_3_11, case


@case(
    control_plane=[LAST_3_11],
    disagrees="A miss. The inventory says port 443, the master listens on 8443, and no check compares the two.",
)
def api_port_that_the_master_does_not_use(cluster):
    cluster.vars["openshift_master_api_port"] = 443


@case(
    nodes=[LAST_3_9],
    disagrees="We block, and the installer goes on. The stand-in for the kubelet may be too lenient.",
)
def nodes_authority_emptied(cluster):
    cluster.host("node1").files["/etc/origin/node/ca.crt"] = ""
