"""A plan from 3.6 to 3.11 on real hosts, followed hop by hop."""

from tests.lab.journey import at_rest, prepare, run_phase
from tests.simulation.plans import blockers
from tests.simulation.stored import read, schema


def test_each_real_gate_finds_what_the_plan_said(boot, bundle):
    cluster = at_rest("3.6", python="2.7")
    cluster.host("node1").hostname = "node1"
    cluster.repositories["rhel-7-server-ose-3.8-rpms"].remove("atomic-openshift-master")
    cluster.vars |= {"oreg_auth_user": "puller", "oreg_auth_password": "lab-registry-password"}
    cluster.vars["openshift_node_kubelet_args"] = {}
    live = boot(cluster)
    before = live.file_hashes("node1")

    run = live.playbook(bundle / "plan.yml", extra_vars={"preflight_target": "3.11"}, controller="2.6")

    assert run.status == 0, run.output
    assert "\nUPGRADE PLAN  3.6 -> 3.11, 4 hops, 2 hosts of master1.example.com: 3 blockers\n" in run.output
    assert live.file_hashes("node1") == before
    plan = read(run.report_dir, "plan.json")
    schema("plan").validate(plan)
    schema("snapshot").validate(run.snapshot)
    assert [{row["check"] for row in hop["results"] if row["status"] == "fail"} for hop in plan["hops"]] == [
        set(),
        {"packages.transit"},
        {"node_name.agree"},
        {"node_name.agree", "inventory.removed_variables"},
    ]
    assert f"{bundle.resolve()}/before_nodes.yml" in plan["hops"][0]["commands"][-3]
    assert not (run.report_dir / "report.json").exists()

    variables = {"preflight_snapshot": run.report_dir / "snapshot.json"}
    again = live.playbook("ocp_upgrade.checks.plan", extra_vars=variables, env={"ANSIBLE_INVENTORY": "/dev/null"})
    assert again.status == 0, again.output
    assert _but_for_commands(read(again.report_dir, "plan.json")) == _but_for_commands(plan)

    for hop in plan["hops"]:
        prepare(cluster, hop)
        live.refresh()
        gate = live.preflight(installer_version=hop["installer"], ansible_version=hop["ansible"])
        assert blockers(gate.report) == blockers(hop), gate.output
        run_phase(cluster, "upgrade")


def _but_for_commands(plan):
    """They call the checks where they are installed."""
    return [hop | {"steps": None, "commands": None, "way_back": None} for hop in plan["hops"]]
