"""The ad-hoc actions, through pytest-ansible, and the documentation pages with their examples."""

import json
import shutil

import pytest
import yaml

from tests.integration.support import BUILD, write_playbook
from tests.lab.cases import CASES
from tests.lab.healthy import add_host, healthy
from tests.lab.paths import CHECKOUT


def run_action(hosts, name, **options):
    return dict(getattr(hosts["all"], f"ocp_upgrade.checks.{name}")(**options).contacted)


def failures(rows):
    return {(row["check"], row["host"], row["summary"]) for row in rows if row["status"] == "fail"}


@pytest.mark.parametrize("case", CASES)
def test_an_action_finds_what_the_playbook_finds(boot, ansible_hosts, case):
    attempt = CASES[case].broken()
    ((group, blocked),) = attempt.blocked.items()
    live = boot(attempt.cluster)
    report = live.playbook(attempt.playbook, extra_vars=attempt.extra_vars | {"preflight_checks": group}).report

    results = run_action(ansible_hosts(live), group, phase=attempt.phase, installer_version=attempt.installer_version)

    assert sorted(host for host, each in results.items() if each["verdict"] == "blocked") == sorted(blocked)
    assert sorted(host for host, each in results.items() if each.get("failed")) == sorted(blocked)
    assert failures(row for each in results.values() for row in each["findings"]) == failures(report["results"])


def test_check_takes_any_selection_and_says_what_it_cannot_judge_alone(boot, ansible_hosts):
    cluster = healthy()
    add_host(cluster, "bastion", ["unrelated"]).down = True
    hosts = ansible_hosts(boot(cluster))

    results = run_action(hosts, "check", checks="node_name,excluders.avail*", target="3.10")

    node = results["node1.example.com"]
    assert (node["verdict"], node["changed"]) == ("pass", False)
    assert node["checks"]["excluders.available"].startswith("pass: yum finds")
    assert node["checks"]["node_name.agree"] == "pass: All three names are node1.example.com."
    assert node["checks"]["node_name.unique"].startswith("skipped: It compares hosts")
    assert "fact_cache.readable" not in node["checks"]
    assert "verdict" not in results.get("bastion.example.com", {})
    refusal = run_action(hosts, "topology", traget="3.10")["node1.example.com"]
    assert refusal["msg"] == "traget is not an option. Did you mean target?"


@pytest.mark.parametrize("controller", ["2.16", "latest"])
def test_every_page_has_examples_that_work(boot, controller):
    live = boot(healthy())
    run = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=BUILD, controller=controller)
    for folder in (".", "today", "approved"):
        shutil.copytree(run.report_dir, live.inventory.parent / folder, dirs_exist_ok=True)
    tasks = []
    for kind, files in (("module", "modules/*.py"), ("filter", "filter/*.yml")):
        names = [f"ocp_upgrade.checks.{path.stem}" for path in (CHECKOUT / "plugins").glob(files)]
        names = [name for name in names if "private" not in name]
        shown = live.on_controller(f"ansible-doc --json -t {kind} {' '.join(names)} 2>/dev/null", controller).checked()
        pages = json.loads(shown)
        assert sorted(pages) == sorted(names)
        tasks += [task for page in pages.values() for task in yaml.safe_load(page["examples"])]
    play = {"hosts": "masters", "gather_facts": False, "tasks": tasks}

    examples = live.playbook(
        write_playbook(live, play), controller=controller, extra_vars={"preflight_report_dir": None}
    )

    assert examples.status == 0, examples.output
    assert "DEPRECATION" not in run.output + examples.output
