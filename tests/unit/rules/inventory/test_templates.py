"""When a template that fails blocks. tests/unit/test_variables.py has Ansible find the failures."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, LAST_3_11, case
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

CHECK = "inventory.templates"


def report_on(kind, host="master1", build="3.9.103", phase="upgrade", is_read=False, here="2.4.6", there="2.4.6"):
    """``here`` is the Ansible that runs the checks, and ``there`` the one that will run the upgrade."""
    snapshot = simulate(cluster_for(build), checks=CHECK, installer_version=build, phase=phase, ansible_version=there)
    snapshot["controller"]["ansible_version"] = here
    entry = snapshot["inventory"]["hosts"][f"{host}.example.com"]
    entry["obstacles"] = {"mine": {"kind": kind, "what": None, "cause": "it fails"}}
    entry["unreadable"] = {"mine": "it fails"} if is_read else {}
    return judge(snapshot)


@pytest.mark.parametrize(
    ("kind", "case", "status"),
    [
        ("lookup", {}, "fail"),
        ("lookup", {"is_read": True}, "fail"),
        ("undefined", {}, "pass"),
        ("vault", {}, "warn"),
        ("vault", {"is_read": True}, "pass"),  # The check that reads it says so.
        ("syntax", {"here": "2.16.3"}, "fail"),
        ("plugin", {"here": "2.9.27"}, "fail"),
        ("plugin", {"here": "2.10"}, "warn"),  # The upgrade's Ansible may have that filter.
        ("lookup", {"there": "2.6"}, "warn"),
        ("lookup", {"there": "2.6", "is_read": True}, "fail"),
        ("lookup", {"there": "2.9.1"}, "fail"),
    ],
)
def test_a_failure_blocks_if_the_upgrades_ansible_meets_it_too(kind, case, status):
    assert result(report_on(kind, **case), CHECK)["status"] == status


@pytest.mark.parametrize(
    ("build", "phase", "host", "reached"),
    [
        ("3.6.173", "upgrade", "master1", True),
        ("3.6.173", "upgrade", "node1", False),
        ("3.9.103", "upgrade", "node1", True),
        ("3.9.103", "control_plane", "node1", False),
    ],
)
def test_a_failure_blocks_if_the_phase_gets_to_the_host(build, phase, host, reached):
    row = result(report_on("lookup", host, build, phase), CHECK)
    assert (row["status"], row["breaks"].startswith("Perhaps not")) == (("fail", False) if reached else ("warn", True))


@pytest.mark.parametrize(("kind", "assumed"), [("not_run", True), ("undefined", False)])
def test_a_lookup_that_was_not_tried_is_an_assumption(kind, assumed):
    assert any("lookups in mine" in sentence for sentence in report_on(kind)["assumptions"]) == assumed


@case(control_plane=[LAST_3_11], check="inventory.templates", ansible="2.9")
@case(control_plane=[LAST_3_9], check="inventory.templates", ansible="2.4")
@case(nodes=[LAST_3_9, LAST_3_11], check="inventory.templates")
def lookup_of_a_missing_file(cluster):
    cluster.vars["openshift_logging_es_ca"] = "{{ lookup('file', '/nonexistent/gone.pem') }}"
