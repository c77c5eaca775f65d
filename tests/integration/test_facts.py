"""Variables that refer to facts, on real hosts and on the oldest and the newest Ansible."""

import json

import pytest

from tests.integration.support import write_playbook
from tests.lab.contents import File
from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.simulation.verdict import problems, result

NODE = "node1.example.com"
SETTINGS = {"preflight_installer_version": "3.9.103", "preflight_checks": "node_name,inventory.templates"}
TRAP = File("#!/bin/sh\ntouch /var/lib/ran\necho {}\n", 0o755)
NO_FACT_STAYS = {"hosts": "all", "gather_facts": False, "tasks": [{"assert": {"that": "ansible_fqdn is undefined"}}]}


def cluster_of(python):
    cluster = healthy("3.7", "3.9", python=python)
    cluster.vars |= {
        "openshift_hostname": "{{ ansible_fqdn | default('made-up') | upper }}",
        "preflight_site_names": ["{{ hostvars[groups.masters[0]].ansible_hostname }}", "{{ ansible_lo.ipv4.address }}"],
        "preflight_site_text": "{{ ansible_dns.search[0] }}",
    }
    for host in cluster.hosts:
        host.files |= dict.fromkeys(["/etc/ansible/facts.d/site.fact", "/usr/local/bin/facter"], TRAP)
        host.files["/etc/resolv.conf"] = "search {{6*7}}\n"
    return cluster


@pytest.fixture(scope="module")
def live():
    with running(cluster_of("2.7")) as booted:
        yield booted


def evaluates_and_leaves_nothing(live, first_play, *arguments, **options):
    site = write_playbook(live, first_play, NO_FACT_STAYS)
    run = live.playbook(site, *arguments, extra_vars=SETTINGS, **options)
    assert (run.status, problems(run.report) - {("warn", "topology.limit", None)}) == (0, set()), run.output
    variables = run.snapshot["inventory"]["hosts"][NODE]["variables"]
    assert variables["openshift_hostname"] == NODE.upper()
    assert variables["preflight_site_names"] == ["master1", "127.0.0.1"]
    assert variables["preflight_site_text"] == "{{6*7}}"
    assert live.on_host("node1", "test -e /var/lib/ran").status == 1
    return run


def test_the_oldest_ansible(live, bundle):
    evaluates_and_leaves_nothing(live, {"include": str(bundle / "before_upgrade.yml")}, controller="2.3")


def test_the_newest_ansible_under_a_limit(boot):
    play = {"import_playbook": "ocp_upgrade.checks.before_upgrade"}
    run = evaluates_and_leaves_nothing(boot(cluster_of("3")), play, "--limit", NODE, "-vvv", controller="latest")
    assert "ansible_env" not in run.output


def test_the_free_strategy(live):
    play = {"hosts": "all", "gather_facts": False, "strategy": "free", "roles": ["ocp_upgrade.checks.preflight"]}
    evaluates_and_leaves_nothing(live, play, controller="2.9")


def test_an_action(live):
    short = json.dumps({"openshift_hostname": "{{ ansible_fqdn.split('.')[0] }}"})
    run = live.adhoc(NODE, "ocp_upgrade.checks.node_name", "installer_version=3.9.103", "-e", short)
    assert f"FAIL node_name.agree  {NODE}" in run.output


def test_cached_facts_count_where_the_upgrade_would_use_them(live, bundle):
    cache = live.folder / "cache"
    cache.mkdir()
    (cache / NODE).write_text(json.dumps({"module_setup": True, "ansible_fqdn": "old.example.com"}))
    env = {"ANSIBLE_CACHE_PLUGIN": "jsonfile", "ANSIBLE_CACHE_PLUGIN_CONNECTION": str(cache)}
    variables = SETTINGS | {"unused": "{{ lookup('file', '/gone') }}", "unset": "{{ nothing }}"}

    run = live.playbook(
        bundle / "before_upgrade.yml", extra_vars=variables, controller="2.6", env=env | {"ANSIBLE_GATHERING": "smart"}
    )

    assert run.snapshot["inventory"]["hosts"][NODE]["variables"]["openshift_hostname"] == "OLD.EXAMPLE.COM"
    assert f"Variables of {NODE} were evaluated with facts from Ansible's cache." in run.report["assumptions"]
    assert [path.name for path in cache.iterdir()] == [NODE]
    assert result(run.report, "inventory.templates")["summary"] == (
        "The variable unused cannot be read: a lookup in it fails."
    )
