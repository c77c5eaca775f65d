"""Waivers, custom checks, baselines and replay, as operators write them and real Ansibles hand them over."""

import pytest

from tests.integration.support import BUILD, blocked_cluster, write_playbook
from tests.lab import recorded
from tests.lab.healthy import healthy, upgrade
from tests.lab.paths import PLAYBOOKS
from tests.simulation.manual import examples
from tests.simulation.stored import read, validate
from tests.simulation.verdict import problems

# YAML makes a date of the expiry.
WAIVER = "preflight_waivers:\n  - {check: node_name, hosts: node1*, reason: Approved by Zoë, expires: 2099-01-31}\n"


@pytest.mark.parametrize("controller", ["latest", "2.9"])
def test_the_manuals_custom_checks_with_a_waiver(boot, controller):
    cluster = blocked_cluster(python="3" if controller == "latest" else "2.7")
    cluster.inventory_files["group_vars/OSEv3.yml"] = examples("custom-checks.md", "yaml")[0] + WAIVER
    cluster.host("master1").files["/var/backups/cmdb"] = "exported"
    cluster.host("master1").files["/usr/bin/systemctl"] = recorded.systemctl(stopped=["puppet"])
    cluster.host("node1").files["/usr/bin/systemctl"] = recorded.systemctl()
    live = boot(cluster)
    variables = BUILD | {"preflight_checks": "custom,node_name", "preflight_site_ticket": "CHG-7"}

    run = live.playbook(PLAYBOOKS / "before_upgrade.yml", extra_vars=variables, controller=controller)

    custom = {("fail", "custom.backup_agent", "master1"), ("fail", "custom.room_to_drain", None)}
    custom.add(("fail", "custom.no_puppet", "node1"))
    assert problems(run.report) == custom | {("waived", "node_name.agree", "node1")}, run.output
    assert "Reason  Approved by Zoë (until 2099-01-31)" in run.output
    validate(run.report_dir)

    folder = run.report_dir.rename(live.folder / "sent by mail, Monday")
    elsewhere = {"controller": controller, "env": {"ANSIBLE_INVENTORY": "/dev/null"}}
    again = live.playbook(PLAYBOOKS / "replay.yml", extra_vars={"preflight_snapshot": folder}, **elsewhere)
    assert again.report == read(folder)


def test_a_mistake_stops_the_run_before_any_host_is_contacted(boot):
    live = boot(healthy())
    mistakes = {
        "custom.a is not valid JMESPath": {"preflight_custom_checks": [{"id": "a", "assert": "a ==", "message": "b"}]},
        "preflight_waivers entry 1 has no reason": {"preflight_waivers": [{"check": "host"}]},
    }
    for message, variables in mistakes.items():
        run = live.playbook("ocp_upgrade.checks.before_upgrade", "-vvv", extra_vars=variables)
        assert (run.status != 0, message in run.output, "SSH: EXEC" in run.output) == (True, True, False), run.output


def test_the_run_afterwards_finds_its_baseline_and_its_fix_works(boot):
    cluster = healthy(control_plane_done=True)
    live = boot(cluster)
    before = live.playbook("ocp_upgrade.checks.before_nodes", extra_vars=BUILD | {"preflight_report_dir": None})
    assert before.status == 0, before.output
    upgrade(cluster, cluster.host("node1"))
    cluster.host("node1").node.unschedulable = True
    live.refresh()

    first = live.playbook("ocp_upgrade.checks.after_nodes", extra_vars=BUILD)
    assert problems(first.report) == {("fail", "cluster.as_schedulable", "node1")}, first.output
    live.on_controller(first.report["fixes"][0]["commands"][0]).checked()

    earlier = "lookup('file', preflight_baseline ~ '/report.json') | from_json"
    later = "lookup('file', preflight_report_dir ~ '/report.json') | from_json"
    same = {"assert": {"that": f"({later}) | ocp_upgrade.checks.report_diff({earlier}) == ({later}).diff"}}
    comparison = {"hosts": "localhost", "gather_facts": False, "tasks": [same]}
    site = write_playbook(live, {"import_playbook": "ocp_upgrade.checks.after_nodes"}, comparison)
    second = live.playbook(site, extra_vars=BUILD | {"preflight_baseline": first.report_dir})
    assert second.status == 0, second.output
    assert "  Fixed      cluster.as_schedulable  node1.example.com" in second.output
