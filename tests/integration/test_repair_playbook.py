"""What repair.yml and undo.yml promise of any step, on the oldest Ansible and on the newest."""

import json

import pytest

from plugins.plugin_utils.basics import _steps as steps
from plugins.plugin_utils.snapshot._document import opened
from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE
from tests.lab.system_tools import JOURNAL, give_system_tools
from tests.simulation.repair import finding, repair_of

ODD_FILE = "/etc/dnsmasq.d/it's {{ lookup('pipe', 'touch ran') }} $(touch ran) \"creates=x\"\n.conf"
ODD_TEXT = "{{ lookup('pipe', 'touch ran') }}"
SECRET = "s3cret-in-the-fact-file"
OWN_FILES = ("/var/lib/ocp-upgrade-repair", "/root/.ansible", "/var/lib/lab", "/var/log", "/tmp")


def files(live, host):
    return {path: mark for path, mark in live.file_hashes(host).items() if not path.startswith(OWN_FILES)}


@pytest.mark.parametrize(("controller", "python"), [("2.3", "2.7"), ("latest", "3")])
def test_the_promises_of_the_playbook(boot, controller, python):
    cluster = healthy("3.7", "3.9", nodes=2, python=python)
    master, first, second = cluster.hosts
    give_system_tools(first)
    first.files[ODD_FILE] = "old\n"
    first.files[FACT_FILE]["common"]["password"] = SECRET
    master.files["/etc/dnsmasq.d/site.conf"] = "old\n"
    live = boot(cluster)
    snapshot = opened(live.preflight(checks="topology.reachable").snapshot, "live")
    _, written = repair_of(
        snapshot,
        finding("host.odd", first.name, steps.ReplaceText(ODD_FILE, "^old", ODD_TEXT, "Mend"), summary=ODD_TEXT),
        finding("host.odd", master.name, steps.ReplaceText("/etc/dnsmasq.d/site.conf", "^old", "new", "Mend")),
        finding("host.odd", second.name, steps.ReplaceText("/etc/hosts", "^", "#", "Mend")),
        finding("host.key", first.name, steps.SetJsonKey(FACT_FILE, "common", "data_dir", ODD_TEXT)),
        finding("host.later", first.name, steps.WriteFile("/etc/sysconfig/later", "text"), status="warn"),
        finding("host.restart", first.name, steps.RestartService("docker"), disrupts="Restarts docker."),
    )
    for name, text in written.items():
        (live.folder / name).write_text(text)
    live.on_host("master1", "echo edited >> /etc/dnsmasq.d/site.conf").checked()
    live.on_host("node2", "echo 0123456789abcdef > /etc/machine-id").checked()
    before = {host.id: files(live, host.id) for host in cluster.hosts}

    def run(playbook, *arguments):
        result = live.on_controller(["ansible-playbook", live.folder / playbook, *arguments], controller=controller)
        assert SECRET not in result.output
        return result

    def read(path):
        return live.on_host("node1", ["cat", path]).output

    tried = run("repair.yml", "--check", "--diff", "-v", "--limit", first.name)
    assert "+" + ODD_TEXT in tried.checked()
    assert files(live, "node1") == before["node1"]

    repaired = run("repair.yml", "--diff", "-v")
    assert repaired.status != 0
    assert "This is not the machine that was checked" in repaired.output
    assert "LEFT ALONE: /etc/dnsmasq.d/site.conf" in repaired.output
    assert "Restart docker, on node1.example.com" in repaired.output
    assert (files(live, "master1"), files(live, "node2")) == (before["master1"], before["node2"])
    assert read(ODD_FILE) == ODD_TEXT + "\n", repaired.output
    assert json.loads(read(FACT_FILE))["common"] == first.files[FACT_FILE]["common"] | {"data_dir": ODD_TEXT}
    assert not {JOURNAL, "/etc/sysconfig/later"} & set(live.file_hashes("node1"))

    rest = ["--tags", "warnings,host.restart", "-e", "preflight_repair_disruptive=true", "--limit", first.name]
    run("repair.yml", *rest).checked()
    assert "changed=0" in run("repair.yml", *rest).checked()
    assert (read(JOURNAL), read("/etc/sysconfig/later")) == ("docker\n", "text")

    live.on_host("node1", f"cp -a {FACT_FILE} /var/tmp/kept; echo >> {FACT_FILE}").checked()
    assert f"LEFT ALONE: {FACT_FILE}" in run("undo.yml", "--limit", first.name).checked()
    assert (read(ODD_FILE), read("/etc/sysconfig/later")) == ("old\n", "text")
    live.on_host("node1", f"mv /var/tmp/kept {FACT_FILE}").checked()
    assert "Restart docker" in run("undo.yml", "--limit", first.name).checked()
    assert files(live, "node1") == before["node1"]
    assert not (live.inventory.parent / "ran").exists()
    assert not (live.folder / "ran").exists()
