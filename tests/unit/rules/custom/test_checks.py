"""The site's own rules, starting from the examples in the manual."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jmespath
import pytest
import yaml

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.rules.custom import _lookups as lookups
from plugins.plugin_utils.rules.custom import _view as view
from plugins.plugin_utils.rules.custom._jmespath import PACKAGE_VARIABLE, Expression, ExpressionError
from tests.lab import recorded
from tests.lab.cluster import Repository
from tests.lab.contents import File
from tests.lab.healthy import add_host, healthy
from tests.lab.paths import CHECKOUT
from tests.lab.rpms import Rpm
from tests.lab.workloads import pod
from tests.simulation.manual import examples, page
from tests.simulation.snapshot import simulate
from tests.simulation.stored import replayed, store
from tests.simulation.verdict import judged, problems, result

BUILD = {"installer_version": "3.10.183"}
EXAMPLES = yaml.safe_load(examples("custom-checks.md", "yaml")[0])["preflight_custom_checks"]


def orderly():
    cluster = healthy(nodes=2)
    cluster.host("master1").install(Rpm("site-backup-agent", "1.0"))
    cluster.repositories["epel"] = Repository([])
    cluster.vars["preflight_site_ticket"] = "CHG-7"
    cluster.host("master1").files["/var/backups/cmdb/export.csv"] = File("a,b", hours_old=2)
    for host in cluster.hosts:
        host.files["/usr/bin/systemctl"] = recorded.systemctl(stopped=["puppet"])
    return cluster


def rule(test, **more):
    return {"id": "mine", "hosts": "nodes", "assert": test, "message": "No."} | more


def verdict(*rules, cluster=None, **settings):
    return judged(cluster or orderly(), checks="custom", custom_checks=list(rules), **settings)


def of_the_cluster(test, **more):
    return {"id": "mine", "assert": test, "message": "No."} | more


def test_the_examples_pass_on_an_orderly_cluster():
    report = verdict(*EXAMPLES)
    assert problems(report) == set()
    assert len({row["check"] for row in report["results"] if row["check"].startswith("custom.")}) == 8


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (lambda c: c.host("master1").remove("site-backup-agent"), ("fail", "custom.backup_agent", "master1")),
        (lambda c: c.host("node2").repositories.append("epel"), ("fail", "custom.no_epel", "node2")),
        (lambda c: setattr(c.host("master1"), "memory_gb", 16), ("warn", "custom.master_memory", "master1")),
        (lambda c: setattr(c.host("node1").node, "ready", False), ("fail", "custom.room_to_drain", None)),
        (lambda c: c.vars.pop("preflight_site_ticket"), ("fail", "custom.change_ticket", None)),
    ],
)
def test_each_example_finds_its_fault(fault, finding):
    cluster = orderly()
    fault(cluster)
    assert problems(verdict(*EXAMPLES, cluster=cluster)) == {finding}


def test_the_manual_lists_every_field():
    table = page("custom-checks.md").partition("## What an assertion sees")[2]
    assert set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == {
        *view.OF_THE_CLUSTER,
        *view.OF_A_HOST,
        *lookups.OF_THE_CLUSTER,
        *lookups.OF_A_HOST,
    }


@pytest.mark.parametrize(
    "assertion",
    [
        "[phase, target, installer_version, deployment_type] == ['upgrade', '3.10', `null`, 'openshift-enterprise']",
        "groups == ['nodes'] && in_phase && !atomic && !containerized && distribution == 'rhel'",
        "name == fqdn && hostname == node.name && contains(node.addresses, address) && version == '3.9.31'",
        "inventory.masters == ['master1.example.com'] && inventory.lb == `[]` && length(nodes[:2]) == `2`",
        "contains(excludes, 'atomic-openshift') && ends_with(taken_at, 'Z')",
        "packages.origin == {installed: `null`, available: `[]`} && packages.docker.installed == '1.13.1'",
        "length(keys(@)) > `20` && sort_by(nodes, &name)[0].ready",
    ],
)
def test_what_a_host_shows(assertion):
    report = verdict(rule(assertion, hosts="node1*", packages="docker, origin"))
    assert result(report, "custom.mine", "node1")["status"] == "pass"


def test_the_examples_see_an_old_file_a_running_service_and_a_pod():
    cluster = orderly()
    cluster.host("master1").files["/var/backups/cmdb/export.csv"].hours_old = 25
    cluster.host("node2").files["/usr/bin/systemctl"] = recorded.systemctl()
    cluster.api_objects.append(pod("run", cluster.host("node1"), {"tier": "batch"}, "billing"))
    assert problems(verdict(*EXAMPLES, cluster=cluster)) == {
        ("fail", "custom.fresh_inventory_export", "master1"),
        ("fail", "custom.no_puppet", "node2"),
        ("fail", "custom.no_batch_jobs", None),
    }


def test_a_failure_carries_its_evidence_and_its_commands_and_can_be_waived():
    mine = rule("hostname == 'x'", remedy="Rename it.", commands=["a || b ${#c}", "d"], disrupts="Renames it.")
    report = verdict(mine, waivers=[{"check": "custom.mine", "hosts": "masters", "reason": "x"}])
    (fix,) = report["fixes"]
    assert (fix["text"], fix["disrupts"], len(fix["hosts"])) == ("Rename it.", "Renames it.", 2)
    assert shlex.split(shlex.split(fix["commands"][0])[-1]) == ["sh", "-c", "a || b ${#c}", "&&", "d"]
    assert result(report, "custom.mine", "node1")["evidence"] == {"hostname": '"node1.example.com"'}
    assert result(report, "custom.mine", "master1")["status"] == "waived"


def test_only_what_the_assertion_reads_is_probed(tmp_path):
    settings = {"checks": "custom", "custom_checks": [rule("!atomic")]}
    snapshot = simulate(orderly(), **settings)
    assert set(snapshot["hosts"]["node1.example.com"]) == {"platform", "seconds", "visit"}
    assert snapshot["cluster"] == {}
    folder = store(orderly(), tmp_path / "run", **settings)
    what_if = replayed(folder, tmp_path / "out", custom_checks=[rule("hostname != 'x'")])
    assert result(what_if, "custom.mine", "node1")["status"] == "unknown"


@pytest.mark.parametrize("assertion", ["node.redy", "groups", "length(atomic) > `1`", "name > `1`"])
def test_anything_but_true_or_false_is_unknown(assertion):
    assert result(verdict(rule(assertion)), "custom.mine", "node1")["status"] == "unknown"


def test_phases_and_limits_apply():
    assert "custom.mine" not in verdict(rule("`false`", phases="after_nodes"))["checks"]
    assert problems(verdict(rule("`false`", phases="after_nodes"))) == {("unknown", "topology.answered", None)}
    assert problems(verdict(rule("`false`"), limit=["node2"])) == {("fail", "custom.mine", "node2")}


@pytest.mark.parametrize(
    ("mine", "message"),
    [
        (rule("atomic ==\n"), "custom.mine is not valid JMESPath"),
        (rule("memory_gib > 16"), "custom.mine is not valid JMESPath"),
        (rule("atomic && lenght(groups)"), "Unknown function: lenght"),
        (rule("contains(groups)"), "Expected 2 arguments"),
        (rule("hostnme != 'x'"), "reads hostnme, which is not a field here. Did you mean hostname?"),
        (rule('distribution == "rhel"'), "Text goes in 'single quotes'"),
        (rule("packages.docker"), "List the rpms"),
        (rule("files.a"), "List the files"),
        (rule("files", files="etc/a"), "Give an absolute path"),
        (rule("files", files=[{"path": "/etc/a"}]), "Give an absolute path"),
        (rule("objects", objects={"a": {"kind": "pods"}, "b": "routes"}), "must be a dictionary"),
        (of_the_cluster("packages", packages="docker"), "give the check hosts"),
        (rule("services", services="--all"), "not the name of a systemd unit"),
        (rule("objects", objects=["pods"]), "must be a dictionary"),
        (rule("objects", objects={"a": {"kind": "--raw"}}), "need one kind"),
        (rule("objects", objects={"a": {"kind": "pods", "namespaces": "a"}}), "Did you mean namespace?"),
        (rule("objects", objects={"a": {"kind": "pods", "selector": {"a": "b"}}}), "selector as text"),
        (of_the_cluster("atomic"), "give the check hosts"),
        (rule("atomic", hosts="infra"), "custom.mine names infra, which is no host or group"),
        (rule("atomic", severity="error"), "Give fail or warn"),
        (rule("atomic", phases="node"), "Did you mean nodes?"),
        (rule("atomic", id="my rule"), "Use letters"),
        (rule("atomic", id="custom.no_epel"), "repeats the id"),
        (rule("atomic", remedy={"text": "x"}), "must be text"),
        (rule("atomic", assertion="x"), "Did you mean assert?"),
    ],
)
def test_a_mistake_is_refused_while_planning(mine, message):
    with pytest.raises(BadInput) as refusal:
        simulate(healthy(), custom_checks=[EXAMPLES[1], mine])
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("lent", "said"), [(Path(jmespath.__file__).parent, "[1]"), ("", "yum install python2-jmespath")]
)
def test_a_python_without_jmespath_borrows_it_or_says_what_to_install(lent, said):
    script = "from plugins.plugin_utils.rules.custom._jmespath import *; print(Expression('a').search({'a': [1]}))"
    command = [sys.executable, "-S", "-c", script]
    done = subprocess.run(command, cwd=CHECKOUT, env={PACKAGE_VARIABLE: str(lent)}, capture_output=True, text=True)
    assert said in done.stdout + done.stderr


@pytest.fixture
def without_jmespath(monkeypatch, tmp_path):
    """Returns a folder that Ansible's Python could lend, which is also the current one."""
    shutil.copy(jmespath.__file__, tmp_path)
    monkeypatch.setitem(sys.modules, "jmespath", None)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_nothing_is_written_into_the_borrowed_folder(monkeypatch, without_jmespath):
    monkeypatch.setenv(PACKAGE_VARIABLE, str(without_jmespath))
    assert Expression("a").search({"a": 1}) == 1
    assert [path.name for path in without_jmespath.iterdir()] == ["__init__.py"]


@pytest.mark.parametrize("lent", ["", "{}/gone"])
def test_neither_the_current_folder_nor_a_missing_one_is_borrowed(monkeypatch, without_jmespath, lent):
    monkeypatch.setenv(PACKAGE_VARIABLE, lent.format(without_jmespath))
    with pytest.raises(BadInput, match="pip install jmespath"):
        Expression("a")


def test_the_complaint_about_a_long_assertion_is_cut():
    with pytest.raises(ExpressionError) as refusal:
        Expression("a" * 1000 + " ==")
    assert len(str(refusal.value)) == 300


@pytest.mark.parametrize(
    ("value", "shown"), [("Zürich", '"Zürich"'), ("x" * 198, f'"{"x" * 198}"'), ("x" * 199, f'"{"x" * 199}...')]
)
def test_evidence_is_shown_as_written_up_to_200_characters(value, shown):
    cluster = healthy(nodes=0)
    cluster.host("master1").name = value
    report = verdict(rule("name == 'x'"), cluster=cluster, **BUILD)
    assert result(report, "custom.mine", value)["evidence"] == {"name": shown}


def test_hours_and_gibibytes_are_rounded():
    cluster = healthy(nodes=0)
    cluster.host("master1").files["/srv/export"] = File("a,b", hours_old=100.126)
    snapshot = simulate(
        cluster,
        checks="custom",
        custom_checks=[rule('[files."/srv/export".age_hours, memory_gib] == `[100.13, 15.5]`', files="/srv/export")],
        **BUILD,
    )
    snapshot["hosts"]["master1.example.com"]["resources"]["memory_bytes"] = int(15.51 * 2**30)
    assert result(judge(snapshot), "custom.mine", "master1")["status"] == "pass"


@pytest.mark.parametrize(
    ("mine", "host", "runs_on"), [(rule, "node1", "node1.example.com"), (of_the_cluster, None, "master1.example.com")]
)
def test_a_command_runs_on_the_failed_host_or_else_on_a_master(mine, host, runs_on):
    remedy = result(verdict(mine("`false`", commands="mend"), cluster=healthy(), **BUILD), "custom.mine", host)[
        "remedy"
    ]
    assert runs_on in remedy["commands"][0]
    assert "Ask the owner" in remedy["text"]


@pytest.mark.parametrize(
    ("phase", "runs"), [("nodes", True), ("upgrade", True), ("control_plane", False), ("after_nodes", False)]
)
def test_a_rule_of_one_phase_runs_there_and_before_the_whole_upgrade(phase, runs):
    report = verdict(rule("`true`", phases="nodes"), cluster=healthy(), phase=phase, **BUILD)
    assert ("custom.mine" in report["checks"]) == runs


def test_a_rule_blocks_on_a_host_that_the_phase_does_not_need():
    report = verdict(rule("`false`"), cluster=healthy("3.7", "3.9"), phase="control_plane", installer_version="3.9.103")
    assert result(report, "custom.mine", "node1")["status"] == "fail"


def test_a_scale_up_concerns_the_masters_and_the_new_masters_and_nodes():
    cluster = healthy()
    add_host(cluster, "node9", ["new_nodes"])
    add_host(cluster, "etcd9", ["new_etcd"])
    report = verdict(rule("`false`", hosts="*", phases="scaleup"), cluster=cluster, phase="scaleup", **BUILD)
    assert problems(report) == {("fail", "custom.mine", "master1"), ("fail", "custom.mine", "node9")}


def test_objects_without_a_namespace_or_a_selector_are_all_counted():
    cluster = healthy()
    mine = of_the_cluster("objects.all == `2`", objects={"all": {"kind": "nodes"}})
    assert result(verdict(mine, cluster=cluster, **BUILD), "custom.mine")["status"] == "pass"


@pytest.mark.parametrize("count", [None, {"error": {"kind": "not_found", "message": "no such kind"}}])
def test_objects_that_were_not_counted_are_one_finding_for_all_hosts(count):
    mine = rule("objects.all > `0`", objects={"all": {"kind": "nodes"}})
    snapshot = simulate(healthy(), checks="custom", custom_checks=[mine], **BUILD)
    answer = snapshot["cluster"]["api"]["api"]
    answer["object_counts"] = dict.fromkeys(answer["object_counts"], count) if count else {}
    assert problems(judge(snapshot)) == {("unknown", "custom.mine", None)}
