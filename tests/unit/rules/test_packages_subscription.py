import pytest

from tests.simulation.steps import cluster_for
from tests.simulation.verdict import judged, result

USER, KEY = {"rhsub_user": "u", "rhsub_pass": "p"}, {"rhsub_ak": "k", "rhsub_orgid": "1"}
USUAL = ["rhel-7-server-rpms", "rhel-7-server-extras-rpms", "rhel-7-server-ose-3.7-rpms"]
OPTIONAL, DATAPATH = "rhel-7-server-optional-rpms", "rhel-7-fast-datapath-rpms"


@pytest.mark.parametrize(
    ("build", "variables", "more", "status", "lost"),
    [
        ("3.9.103", USER, [OPTIONAL, DATAPATH], "warn", OPTIONAL),
        ("3.11.153", KEY, [OPTIONAL, DATAPATH], "warn", f"{DATAPATH} and {OPTIONAL}"),
        ("3.11.154", KEY, [OPTIONAL, DATAPATH], "skipped", ""),
        ("3.11.154", {}, [OPTIONAL, DATAPATH], "skipped", ""),
        ("3.11.154", USER, [OPTIONAL], "pass", ""),  # With four, the playbooks change nothing.
        ("3.11.154", USER, [], "pass", ""),
    ],
)
def test_the_repositories_that_are_lost(build, variables, more, status, lost):
    cluster = cluster_for(build)
    cluster.vars |= variables
    states = dict.fromkeys(USUAL + more, 1) | {"rhel-7-server-debug-rpms": 0}
    cluster.host("node1").files["/etc/yum.repos.d/redhat.repo"] = "".join(
        f"[{name}]\nname = Red Hat {name}\nenabled = {state}\n\n" for name, state in states.items()
    )
    report = judged(cluster, checks="packages.subscription", installer_version=build)
    row = result(report, "packages.subscription", "node1")
    assert (row["status"], row["evidence"].get("found", "")) == (status, lost)
