"""Generated inventories are patched by the real `patch`, and read back by the oldest and the newest Ansible."""

import copy
import json
import random
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from plugins.plugin_utils.basics._steps import AddToGroup, MoveToGroup, RemoveVariable, SetVariable
from plugins.plugin_utils.judge._inventory_question import question
from tests.integration import generated_inventories as generated
from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.lab.paths import CHECKOUT, PLAYBOOKS, SYSTEM_PATH, TOOLS

SEEDS = range(60)
FIRST_MASTER = generated.MASTERS[0]


@pytest.fixture(params=["2.4", "latest"])
def ansible(request, tmp_path):
    """A function that asks this Ansible. Any warning about an inventory fails the test."""
    command = [TOOLS / f"ansible-{request.param}/bin/python", "-B", Path(__file__).with_name("inventory_reader.py")]
    (tmp_path / "ansible.cfg").touch()
    variables = {"PATH": SYSTEM_PATH, "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": (tmp_path / "warnings").open("w")}
    with subprocess.Popen(
        [*command, CHECKOUT / "plugins/plugin_utils"], cwd=tmp_path, env=variables, text=True, **pipes
    ) as reader:

        def ask(source, **request):
            print(json.dumps({"sources": [str(source)], **request}), file=reader.stdin, flush=True)
            reply, warnings = reader.stdout.readline(), (tmp_path / "warnings").read_text()
            assert not re.search(r"WARNING\]|Traceback", warnings), f"{source}: {warnings}"
            return json.loads(reply)

        yield ask


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder / next(iter(files))


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes().decode() for path in folder.rglob("*") if path.is_file()}


def patched(folder, patch, *options):
    """With -f, patch asks nothing, and does not look whether the patch was applied before."""
    command = ["patch", "-p0", "-f", "--no-backup-if-mismatch", "-r", "-", *options]
    return subprocess.run(command, input=patch.encode(), cwd=folder, capture_output=True).returncode == 0


def evaluated(variables):
    """Without group_names, and with the value that `made` refers to."""
    made = {"made": variables.get(variables["made"].strip("{} "), "undefined")} if "made" in variables else {}
    return {name: value for name, value in (variables | made).items() if name != "group_names"}


def assert_only_intended(before, after, steps):
    hosts = {host: evaluated(variables) for host, variables in before["hosts"].items()}
    groups = copy.deepcopy(before["groups"])
    for step in steps:
        if isinstance(step, (AddToGroup, MoveToGroup)):
            groups.setdefault(step.group, []).append(step.host)
            groups.get(getattr(step, "old_group", None), [step.host]).remove(step.host)
        for host in [step.host] if step.host else hosts:
            got = after["hosts"][host].get(getattr(step, "name", None), "absent")
            if isinstance(step, RemoveVariable):
                hosts[host].pop(step.name, None)
            elif isinstance(step, SetVariable) and (
                step.host or (host, step.group) == (FIRST_MASTER, "OSEv3") or got == step.value
            ):
                hosts[host][step.name] = step.value
    assert {host: evaluated(variables) for host, variables in after["hosts"].items()} == hosts
    assert {name: set(each) for name, each in after["groups"].items()} == {
        name: set(each) for name, each in groups.items()
    }
    assert after["groups"]["masters"][0] == before["groups"]["masters"][0]


def test_a_patch_does_what_was_asked_and_nothing_else(ansible, tmp_path):
    upgrade, offered = SimpleNamespace(first_master=SimpleNamespace(name=FIRST_MASTER)), set()
    for seed in SEEDS:
        dice, folder = random.Random(seed), tmp_path / str(seed)
        files, wishes = generated.inventory(dice), generated.wishes(dice)
        source = write(folder / "checked", files)
        context = {"root": str(source.parent), "playbook_dir": None, "extra": [], "replay": None}
        before, answer = ansible(source), ansible(source, **question(upgrade, generated.NAMES, wishes), **context)
        assert contents(source.parent) == files
        patch = answer["patch"]
        if not patch:
            continue
        steps = [step for (_host, own), reason in zip(wishes, answer["by_hand"]) if not reason for step in own]
        offered |= {(source.name, type(step)) for step in steps}
        assert generated.SECRET not in patch

        # Ansible remembers which files a folder had, so each reading gets a new one.
        source = write(folder / "patched", files)
        assert patched(source.parent, patch, "-F0"), seed
        assert_only_intended(before, ansible(source), steps)
        once = contents(source.parent)
        assert not patched(source.parent, patch, "--dry-run"), seed
        assert patched(source.parent, patch, "-R"), seed
        assert contents(source.parent) == files != once

        files = {name: generated.changed(dice, text) for name, text in files.items()}
        source = write(folder / "changed and patched", files)
        if patched(source.parent, patch):
            assert_only_intended(ansible(write(folder / "changed", files)), ansible(source), steps)
    assert len(offered) == 2 * 4, "Each kind of step must have been tried in INI and in YAML."


@pytest.fixture(scope="module")
def live():
    cluster = healthy("3.9", "3.10", nodes=1)
    cluster.vars["openshift_release"] = "v3.9"
    cluster.host("node1").vars["ipmi"] = generated.SECRET
    for host in cluster.hosts:
        del host.vars["openshift_node_group_name"]
    with running(cluster) as booted:
        yield booted


@pytest.mark.parametrize("controller", ["2.3", "2.4", "latest"])
def test_a_run_and_its_replay_print_a_command_that_patches_once(live, bundle, controller):
    settings = {
        "target": "3.10",
        "installer_version": "3.10.183",
        "checks": "inventory.versions,inventory.node_group_name",
    }
    playbooks = PLAYBOOKS if controller == "latest" else bundle
    variables = {f"preflight_{name}": value for name, value in settings.items()}
    files = contents(live.inventory.parent)

    run = live.playbook(playbooks / "before_upgrade.yml", extra_vars=variables, controller=controller)
    replay = live.playbook(
        playbooks / "replay.yml", extra_vars={"preflight_snapshot": run.report_dir}, controller=controller
    )

    assert run.report["repair"]["by_patch"] == 2, run.output
    assert re.search(r"Set in +hosts:\d+  openshift_release", run.output)
    patch = (run.report_dir / "inventory.patch").read_text()
    assert patch == (replay.report_dir / "inventory.patch").read_text()
    assert "+++ host_vars/node1.example.com.yml" in patch
    assert generated.SECRET not in patch
    (command,) = re.findall(r"(?m)^  Patch +(patch .*)$", run.output)
    live.on_controller(command).checked()
    once = contents(live.inventory.parent)
    assert live.on_controller(command).status == 1
    assert contents(live.inventory.parent) == once
    assert patched(live.inventory.parent, patch, "-R")
    assert contents(live.inventory.parent) == files
