"""Whatever playbook surrounds the import or the role, nothing runs once the checks have not passed.

No cluster is needed. The hosts are this machine, and the one check asks whether the installer is the target's.
GATE_CASES=300 draws more playbooks than the usual few.
"""

import os
import random
import subprocess
from dataclasses import dataclass, field, replace

import pytest
import yaml

from tests.lab.controller import environment

INVENTORY = """\
{first}
[OSEv3:children]
masters
nodes
[OSEv3:vars]
run_checks=true
openshift_deployment_type=origin
[masters]
m1
[nodes]
m1
n1
[all:vars]
ansible_connection=local
ansible_python_interpreter=/usr/bin/python3
"""
CONTROLLERS = ("2.3", "2.4", "2.5", "2.6", "2.7", "2.8", "2.9", "2.16", "latest")
OUTCOMES = {
    "passes": {"preflight_installer_version": "3.11.170"},
    "blocks": {"preflight_installer_version": "3.10.183"},
    "refuses": {"preflight_timeout": "soon"},
}
FOR_THE_CLUSTER = "run_checks | default(false) | bool"
FOR_NO_HOST = "no_such_switch | default(false) | bool"
FOR_SOME_HOSTS = ("inventory_hostname == 'm1'", "inventory_hostname == 'n1'", "inventory_hostname == 'localhost'")
EVERYONE = "all:*:localhost"


@dataclass(frozen=True)
class Site:
    controller: str = "2.16"
    form: str = "import_playbook"  # Or roles, import_role, include_role.
    outcome: str = "blocks"
    when: str | None = None
    first: str = ""  # A host outside the cluster, at the top of the inventory.
    hosts: str = EVERYONE
    section: str | None = None  # Of a block around the role: rescue or always.
    play: dict = field(default_factory=dict)  # Keywords of the role's play.
    arguments: tuple = ()
    afterwards: tuple = ()  # Playbooks to import at the end.


def drawn(seed):
    draw = random.Random(seed)
    controller = CONTROLLERS[seed % len(CONTROLLERS)]
    form = draw.choice(["import_playbook", "roles", "include_role", "roles" if controller == "2.3" else "import_role"])
    when = draw.choice([None, FOR_THE_CLUSTER, FOR_THE_CLUSTER, *FOR_SOME_HOSTS])
    keywords = {"ignore_errors": True, "force_handlers": True, "max_fail_percentage": 100, "strategy": "free"}
    play = {key: value for key, value in keywords.items() if draw.random() < 0.3}
    # Under the free strategy, a host that skips the role waits for nobody. docs/safety.md names that.
    when = None if "strategy" in play and form != "import_playbook" else when
    options = [("--tags", "upgrade"), ("--check",), ("--limit", "localhost,m1,n1")]
    return Site(
        controller,
        form,
        draw.choice(["blocks", "blocks", "refuses"]),
        when,
        draw.choice(["", "localhost", "bastion"]),
        draw.choice([EVERYONE, EVERYONE, "masters"] if when in (None, FOR_THE_CLUSTER) else [EVERYONE]),
        draw.choice([None, "rescue", "always"]),
        play,
        tuple(word for option in options if draw.random() < 0.3 for word in option),
    )


def mark(where):
    return {"debug": {"msg": f"RAN {where}"}, "tags": ["upgrade"]}


def gate_of(site, bundle):
    is_classic = site.controller not in ("2.16", "latest")
    condition = {"when": site.when} if site.when else {}
    if site.form == "import_playbook":
        playbook = str(bundle / "before_upgrade.yml") if is_classic else "ocp_upgrade.checks.before_upgrade"
        return {"include" if site.controller == "2.3" else "import_playbook": playbook} | condition
    role = str(bundle / "roles/preflight") if is_classic else "ocp_upgrade.checks.preflight"
    play = {"hosts": site.hosts, "gather_facts": False, "post_tasks": [mark("later in the play")]} | site.play
    if site.form == "roles":
        return play | {"roles": [{"role": role} | condition]}
    # Ansible never opens an include that --tags leaves out, so the manual has it tagged.
    task = {site.form: {"name": role}} | condition | ({"tags": ["always"]} if site.form == "include_role" else {})
    task = {"block": [task], site.section: [mark("in " + site.section)]} if site.section else task
    notify = {"debug": {"msg": "Something changed."}, "changed_when": True, "notify": "handler", "tags": ["always"]}
    return play | {"tasks": [notify, task], "handlers": [mark("as a handler") | {"name": "handler"}]}


def run(site, folder, bundle, **variables):
    upgrade = [
        {"hosts": "localhost", "gather_facts": False, "tasks": [mark("on localhost")]},
        {"hosts": "OSEv3", "gather_facts": False, "tasks": [{"meta": "clear_host_errors"}, mark("on the cluster")]},
    ]
    imports = [{"import_playbook": str(path)} for path in site.afterwards]
    (folder / "site.yml").write_text(yaml.safe_dump([gate_of(site, bundle), *upgrade, *imports], sort_keys=False))
    (folder / "hosts").write_text(INVENTORY.format(first=site.first))
    (folder / "ansible.cfg").touch()
    usual = {"preflight_target": "3.11", "preflight_checks": "inventory.installer"} | OUTCOMES[site.outcome]
    (folder / "variables.yml").write_text(yaml.safe_dump({k: v for k, v in (usual | variables).items() if v}))
    env = environment(site.controller, folder, folder / "hosts", pipelining=True) | {"LANG": "C.UTF-8"}
    command = ["ansible-playbook", "-e", "@variables.yml", "site.yml", *site.arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(command, cwd=folder, env=env, text=True, **pipes)
    return result.returncode, result.stdout


def stops(site, folder, bundle, **variables):
    status, output = run(site, folder, bundle, **variables)
    assert "RAN " not in output, f"{site}\n{output}"
    assert status == 2, f"{site}\n{output}"
    assert "PRE-FLIGHT BLOCKED" in output or "PRE-FLIGHT STOPPED" in output, f"{site}\n{output}"
    return output


@pytest.mark.parametrize("seed", range(int(os.environ.get("GATE_CASES", len(CONTROLLERS)))))
def test_nothing_runs_after_checks_that_did_not_pass(tmp_path, bundle, seed):
    stops(drawn(seed), tmp_path, bundle)


@pytest.mark.parametrize(("controller", "first"), [("2.4", ""), ("2.16", "localhost")])
def test_a_condition_that_only_the_cluster_meets_changes_no_verdict(tmp_path, bundle, controller, first):
    site = Site(controller, when=FOR_THE_CLUSTER, first=first)
    assert "The pre-flight checks blocked this run: inventory.installer" in stops(site, tmp_path, bundle)
    status, output = run(replace(site, outcome="passes"), tmp_path, bundle)
    assert (status, "PRE-FLIGHT PASSED" in output, "RAN on the cluster" in output) == (0, True, True), output


@pytest.mark.parametrize("controller", ["2.4", "latest"])
def test_a_condition_that_no_host_meets_switches_the_checks_off(tmp_path, bundle, controller):
    status, output = run(Site(controller, when=FOR_NO_HOST), tmp_path, bundle)
    assert (status, "PRE-FLIGHT" in output, "RAN on the cluster" in output) == (0, False, True), output


def test_a_pass_inside_a_block_needs_no_rescue(tmp_path, bundle):
    status, output = run(Site("2.9", "import_role", "passes", section="rescue"), tmp_path, bundle)
    assert (status, "RAN in rescue" in output, "RAN on the cluster" in output) == (0, False, True), output


def test_a_rescue_does_not_forgive_a_setting_that_cannot_be_templated(tmp_path, bundle):
    output = stops(Site("2.16", "import_role", section="rescue"), tmp_path, bundle, preflight_waivers="{{ typo }}")
    assert "preflight_waivers cannot be read" in output


def test_the_role_refuses_a_play_that_leaves_out_hosts(tmp_path, bundle):
    output = stops(Site("2.6", "roles", "passes", hosts="masters"), tmp_path, bundle)
    assert "The play's `hosts` leaves out n1, which the checks must probe." in output


@pytest.mark.parametrize(("controller", "how"), [("2.16", "import"), ("2.4", "command line")])
def test_an_unfit_ansible_does_not_go_on_into_the_installer(tmp_path, bundle, controller, how):
    playbook = tmp_path / "installer/playbooks/byo/openshift-cluster/upgrades/v3_11/upgrade.yml"
    playbook.parent.mkdir(parents=True)
    playbook.write_text(yaml.safe_dump([{"hosts": "all", "gather_facts": False, "tasks": [mark("in the installer")]}]))
    (tmp_path / "installer/openshift-ansible.spec").write_text("Version: 3.11.170\n")
    site = Site(controller, afterwards=(playbook,)) if how == "import" else Site(controller, arguments=(str(playbook),))
    settings = {"preflight_checks": "inventory.ansible", "preflight_installer_version": None}
    output = stops(site, tmp_path, bundle, preflight_ansible_version="2.6.20", **settings)
    assert "openshift-ansible 3.11.170" in output
    assert "FAIL inventory.ansible" in output
