"""An inventory that was read only in part, or a play that cannot be guarded, stops the run.

No host is needed: none may be contacted.
"""

import json
import subprocess

import pytest
import yaml

from tests.lab.controller import environment

GOOD = "[masters]\nm1\n[nodes]\nm1\nn1\n"
TYPO = GOOD + "n2 openshift_node_group_name node-config-compute\n"
YAML = "masters: {hosts: {m1: }}\nnodes:\n  hosts: {m1: , n1: }\n"
UPGRADE = {"hosts": "masters:nodes", "gather_facts": False, "tasks": [{"debug": {"msg": "UPGRADING"}}]}


def run(folder, controller, first_play, files, *arguments):
    inventory = folder / "a-folder-whose-name-is-so-long-that-ansible-wraps-its-warnings"
    inventory.mkdir()
    for name, text in files.items():
        (inventory / name).write_text(text)
    (folder / "ansible.cfg").touch()
    (folder / "site.yml").write_text(yaml.safe_dump([first_play, UPGRADE]))
    source = inventory if len(files) > 1 else inventory / next(iter(files))
    command = ["ansible-playbook", "site.yml", "-c", "local", "-e", "preflight_target=3.11", *arguments]
    variables = environment(controller, folder, source, pipelining=True) | {"LANG": "C.UTF-8"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(command, cwd=folder, env=variables, text=True, **pipes)
    assert result.returncode != 0, result.stdout
    assert "UPGRADING" not in result.stdout
    assert "Probe the hosts" not in result.stdout
    return inventory, result.stdout


def gate(controller, bundle):
    if controller in ("2.16", "latest"):
        return {"import_playbook": "ocp_upgrade.checks.before_upgrade"}
    return {"include" if controller == "2.3" else "import_playbook": str(bundle / "before_upgrade.yml")}


@pytest.mark.parametrize(
    ("controller", "files", "arguments", "culprit"),
    [
        ("2.3", {"hosts": TYPO}, [], "hosts"),
        ("2.4", {"hosts": TYPO}, ["--limit", "nodes"], "hosts"),
        ("2.6", {"1-masters": GOOD, "2-nodes": "[nodes]\nn2\nn3 oops\n"}, [], "2-nodes"),
        ("2.9", {"hosts.yml": YAML + "etcd: {hosts: [m1]}\n"}, ["--tags", "upgrade"], "hosts.yml"),
        ("2.16", {"hosts.yml": YAML + "  var: {containerized: true}\n"}, [], "hosts.yml"),
        ("latest", {"hosts": TYPO}, ["--limit", "m1"], "hosts"),
    ],
    ids=["refused by Ansible", "a limit", "one file of a folder", "YAML", "a misspelt YAML key", "a limit to one host"],
)
def test_a_playbook_stops_and_names_the_file(tmp_path, bundle, controller, files, arguments, culprit):
    inventory, output = run(tmp_path, controller, gate(controller, bundle), files, *arguments)
    line = next(line for line in output.splitlines() if "PRE-FLIGHT STOPPED" in line or line.startswith("ERROR!"))
    assert str(inventory / culprit) in line


def test_the_role_stops(tmp_path):
    play = {"hosts": "masters:nodes", "gather_facts": False, "roles": ["ocp_upgrade.checks.preflight"]}
    inventory, output = run(tmp_path, "2.16", play, {"hosts": TYPO})
    assert f"PRE-FLIGHT STOPPED  Ansible could not parse the inventory {inventory}/hosts." in output


def test_a_byte_order_mark_is_named_and_the_report_folder_shows_the_stop(tmp_path):
    folder = tmp_path / "report"
    folder.mkdir()
    (folder / "junit.xml").write_text("<testsuites/>")
    files, arguments = {"hosts": "\ufeff" + GOOD}, ["-e", f"preflight_report_dir={folder}"]
    inventory, output = run(tmp_path, "2.16", gate("2.16", None), files, *arguments)
    reason = f"The inventory {inventory}/hosts starts with a byte-order mark"
    assert reason in output
    assert reason in json.loads((folder / "report.json").read_text())["stopped"]
    assert [path.read_text() for path in folder.glob("earlier/*/*")] == ["<testsuites/>"]


def test_the_role_refuses_serial(tmp_path):
    play = {"hosts": "nodes", "serial": 1, "gather_facts": False, "roles": ["ocp_upgrade.checks.preflight"]}
    _, output = run(tmp_path, "2.16", play | {"post_tasks": UPGRADE["tasks"]}, {"hosts": GOOD})
    assert "PRE-FLIGHT STOPPED  The play has `serial`" in output


def test_a_misspelt_setting_of_any_host_stops_the_run(tmp_path):
    """Not a registered result, nor a variable that a setting is made from."""
    own = {"preflight_check": "etcd", "preflight_checks": "{{ preflight_check }}", "preflight_dir": "/srv"}
    first = {"debug": {"msg": "hello"}, "register": "preflight_phases"}
    play = {"hosts": "masters", "gather_facts": False, "vars": own, "pre_tasks": [first]}
    files = {"hosts": GOOD + "n2 preflight_traget=3.11\n"}
    _, output = run(tmp_path, "2.16", play | {"roles": ["ocp_upgrade.checks.preflight"]}, files)
    assert "preflight_traget is not a setting. Did you mean preflight_target?" in output
