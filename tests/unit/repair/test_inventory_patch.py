"""Where a finding says that its variable is set, and what inventory.patch makes of each form of inventory."""

import subprocess
from unittest.mock import ANY

import pytest

from plugins.plugin_utils.basics._steps import AddToGroup, MoveToGroup, RemoveVariable, SetVariable
from plugins.plugin_utils.glue._patching import answer
from plugins.plugin_utils.reports import _html, _terminal
from plugins.plugin_utils.use_cases._patch import judge_with_patch
from tests.lab.healthy import healthy
from tests.lab.inventory import write_inventory
from tests.simulation.repair import apply_patch, finding, read_by_ansible, simulate_from, with_patch

MASTER, NODE1, NODE2 = "master1.example.com", "node1.example.com", "node2.example.com"
RELEASE, NAME, GROUPS = "openshift_release", "openshift_hostname", "openshift_node_groups"
SECRET = "hunter2"
DEFINITIONS = [{"name": "big", "labels": ["a=b"], "edits": [{"key": "kubeletArguments.max-pods", "value": ["40"]}]}]

INI = f"""\
# Our cluster, since 2016 \xe9
[OSEv3:children]
masters
nodes
new_nodes

[OSEv3:vars]
oreg_auth_password={SECRET}
openshift_release = "v3.7"
# old: {SECRET}
openshift_deployment_type=origin
sites_own={SECRET}

[masters]
master1.example.com

[new_nodes]
node2.example.com openshift_ip=192.0.2.2

[nodes]
node1.example.com openshift_hostname='old name' openshift_schedulable=false"""
YAML = f"""\
---
all:
  children:
    OSEv3:
      vars:
        oreg_auth_password: {SECRET}
        openshift_release: "v3.7"
        # old: {SECRET}
        openshift_deployment_type: origin
      children:
        masters:
          hosts:
            master1.example.com:
        new_nodes:
          hosts:
            node2.example.com:
              openshift_ip: 192.0.2.2
        nodes:
          hosts:
            node1.example.com:
              openshift_hostname: old name
              openshift_schedulable: false
"""
BARE = "[OSEv3:children]\nmasters\nnodes\nnew_nodes\n[masters]\nmaster1.example.com\n[new_nodes]\n"
BARE += "node2.example.com openshift_ip=192.0.2.2\n[nodes]\nnode1.example.com\n"
FOLDERS = {
    "hosts": BARE,
    "group_vars/all.yml": "openshift_release: v3.6\n",
    "group_vars/OSEv3/a b.yml": f"---\nsites_own: |\n  {SECRET}\nopenshift_release:\n  v3.7\n"
    f"list:\n- {SECRET}\n# Raised by Kim\n",
    "host_vars/node1.example.com": "openshift_hostname: old name\nopenshift_schedulable: false\n",
}


class Site:
    def __init__(self, tmp_path, files):
        self.folder = tmp_path / "site"
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())
            (self.folder / name).chmod(0o755 if text.startswith("#!") else 0o644)
        self.source = self.folder / next(iter(files))

    def repair(self, *findings, **options):
        cluster = healthy("3.7", "3.9", nodes=2)
        snapshot = simulate_from(self.source, cluster, checks="topology.reachable", **options)
        self.snapshot, self.report, patch = with_patch(snapshot, *findings)
        return patch

    def reasons(self):
        return [row["remedy"]["by_hand"] for row in self.report["results"]]

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def variables(self, host):
        return read_by_ansible(self.source)["hostvars"].raw_get(host)


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"hosts": INI}, "hosts:9"),
        ({"hosts": INI.replace("\n", "\r\n")}, "hosts:9"),
        ({"hosts.yml": YAML}, "hosts.yml:7"),
        ({"hosts": YAML.replace("\n", "\r\n")}, "hosts:7"),
        (FOLDERS, "group_vars/OSEv3/a b.yml:4"),
    ],
    ids=["ini", "ini from Windows", "yaml", "yaml from Windows", "group_vars"],
)
def test_the_patch_makes_every_kind_of_change(tmp_path, files, place):
    site = Site(tmp_path, files)
    before = site.files()

    patch = site.repair(
        finding("a.release", None, SetVariable(RELEASE, "3.10"), SetVariable(GROUPS, DEFINITIONS)),
        finding("a.name", NODE1, SetVariable(NAME, "new", NODE1), RemoveVariable("openshift_schedulable", NODE1)),
        finding("a.master", MASTER, AddToGroup(MASTER, "nodes"), SetVariable("openshift_ip", "it's a # b", MASTER)),
        finding("a.moved", None, MoveToGroup(NODE2, "nodes", "new_nodes")),
        finding("a.backup", None, SetVariable("openshift_etcd_backup", 7, group="all")),
    )
    assert site.files() == before
    apply_patch(patch, site.folder)

    assert site.report["results"][0]["evidence"]["set_in"] == [f"{RELEASE}: {place}"]
    assert site.report["repair"]["by_patch"] == 5
    assert SECRET not in patch
    node, groups = site.variables(NODE1), read_by_ansible(site.source)["groups"]
    assert (node[RELEASE], node[GROUPS], node[NAME]) == ("3.10", DEFINITIONS, "new")
    assert "openshift_schedulable" not in node
    assert site.variables(MASTER)["openshift_ip"] == "it's a # b"
    assert site.variables(NODE2)["openshift_ip"] == "192.0.2.2"
    assert site.variables("localhost")["openshift_etcd_backup"] == 7
    assert (set(groups["nodes"]), groups["new_nodes"]) == ({MASTER, NODE1, NODE2}, [])
    assert site.source.read_bytes().count(b"\r\n") in (0, site.source.read_bytes().count(b"\n"))

    apply_patch(patch, site.folder, "-R")
    assert site.files() == before


def test_a_hosts_line_with_a_password_or_a_range_is_outranked_from_host_vars(tmp_path):
    hosts = f"[masters]\n{MASTER} ipmi={SECRET} {NAME}=a\n[nodes]\nnode[1:2].example.com {NAME}=b\n"
    site = Site(tmp_path, {"hosts": hosts})

    patch = site.repair(*(finding("a.b", host, SetVariable(NAME, host, host)) for host in (MASTER, NODE1)))
    apply_patch(patch, site.folder)

    assert SECRET not in patch
    assert [site.variables(host)[NAME] for host in (MASTER, NODE1, NODE2)] == [MASTER, NODE1, "b"]


def test_the_deepest_group_wins(tmp_path):
    hosts = BARE + f"[nodes:vars]\n{RELEASE}=1\n[OSEv3:vars]\n{RELEASE}=2\n[all:vars]\n{RELEASE}=3\n"
    site = Site(tmp_path, {"hosts": hosts})

    site.repair(*(finding("a.b", host, summary=f"{RELEASE} is wrong.") for host in (NODE1, MASTER)))

    assert [row["evidence"]["set_in"] for row in site.report["results"]] == [
        [f"{RELEASE}: hosts:{n}"] for n in (12, 14)
    ]


SCRIPT = f"""#!/bin/sh
echo '{{"masters": {{"hosts": ["{MASTER}"], "vars": {{"{RELEASE}": 1}}}}, "OSEv3": {{"children": ["masters"]}}}}' |
  if [ "$1" = --list ]; then cat; else echo '{{}}'; fi
"""


@pytest.mark.parametrize(
    ("files", "options", "step", "place", "reason"),
    [
        ({"hosts": INI}, {"extra": [RELEASE]}, SetVariable(RELEASE, "x"), "-e", "comes from -e"),
        ({"cloud.sh": SCRIPT}, {}, SetVariable(RELEASE, "x"), "the inventory script", "cannot change"),
        ({"hosts": INI}, {}, SetVariable(RELEASE, "{{ lookup('pipe', 'id') }}"), "hosts:9", "not take as text"),
        ({"hosts": INI}, {}, SetVariable(RELEASE, "a\nb=c"), "hosts:9", "not take as text"),
        ({"hosts": INI}, {}, RemoveVariable(RELEASE, MASTER), "hosts:9", "hosts that need no change"),
        ({"hosts": INI.replace('3.7"', '3.7" # hunter2')}, {}, RemoveVariable(RELEASE), "hosts:9", "a comment"),
        (
            {"hosts": BARE, "group_vars/all.json": f'{{\n"{RELEASE}": 1}}'},
            {},
            RemoveVariable(RELEASE),
            "all.json:2",
            "leaves group_vars/all.json:2 alone",
        ),
    ],
)
def test_what_the_patch_cannot_change_is_left_to_a_person(tmp_path, files, options, step, place, reason):
    site = Site(tmp_path, files)

    assert site.repair(finding("a.b", MASTER, step), **options) is None

    (row,) = site.report["results"]
    assert place in row["evidence"]["set_in"][0]
    assert reason in row["remedy"]["by_hand"]


def test_hosts_that_need_different_values_in_one_place_get_none(tmp_path):
    site = Site(tmp_path, {"hosts": INI})

    assert site.repair(*(finding("a.b", host, SetVariable(RELEASE, host)) for host in (MASTER, NODE1))) is None


def test_a_scripts_inventory_gets_a_file_beside_it(tmp_path):
    site = Site(tmp_path, {"cloud.sh": SCRIPT})

    apply_patch(
        site.repair(finding("a.b", MASTER, SetVariable(NAME, "a", MASTER), SetVariable(GROUPS, "b"))), site.folder
    )

    assert (site.variables(MASTER)[NAME], site.variables(MASTER)[GROUPS]) == ("a", "b")


def test_a_replay_has_a_patch_only_beside_the_unchanged_inventory(tmp_path):
    site, wrong = Site(tmp_path, {"hosts": INI}), finding("a.b", None, SetVariable(RELEASE, "x"))
    patch = site.repair(wrong)
    assert with_patch(site.snapshot | {"taken_at": "2099-01-01T00:00:00Z"}, wrong, is_replay=True).patch == patch

    _, report, patch = with_patch(site.snapshot | {"taken_at": "2020-01-01T00:00:00Z"}, wrong, is_replay=True)

    (row,) = report["results"]
    assert (patch, report["repair"], row["remedy"]["steps"]) == (None, None, [])
    assert row["evidence"]["set_in"] == [f"{RELEASE}: hosts:9"]
    for text in ("\n".join(_terminal.render(report)), _html.render(report)):
        assert "have changed since the snapshot" in text
        assert "inventory.patch" not in text


def test_a_replay_runs_no_script_that_the_snapshot_names(tmp_path):
    site, wrong = Site(tmp_path, {"cloud.sh": SCRIPT}), finding("a.b", MASTER, SetVariable(NAME, "a", MASTER))
    site.repair(wrong)

    _, report, patch = with_patch(site.snapshot | {"taken_at": "2099-01-01T00:00:00Z"}, wrong, is_replay=True)

    assert patch is None
    assert "runs no inventory script" in report["results"][0]["remedy"]["by_hand"]


def test_a_run_that_passes_does_not_read_the_inventory_again(tmp_path):
    def ask(question):
        raise AssertionError(question)

    cluster = healthy("3.7", "3.9")
    write_inventory(cluster, tmp_path / "site/hosts")
    assert judge_with_patch(simulate_from(tmp_path / "site/hosts", cluster), ask).report["verdict"] == "pass"


def test_a_group_without_a_section_gets_one(tmp_path):
    site = Site(tmp_path, {"hosts": INI})
    apply_patch(site.repair(finding("a.b", None, AddToGroup(MASTER, "etcd"), AddToGroup(NODE1, "etcd"))), site.folder)
    assert read_by_ansible(site.source)["groups"]["etcd"] == [MASTER, NODE1]


def test_a_host_moves_to_a_group_that_has_only_children(tmp_path):
    site = Site(tmp_path, {"hosts": BARE.replace("[nodes]", "[nodes:children]\ncompute\n[compute]")})
    apply_patch(site.repair(finding("a.b", None, MoveToGroup(NODE2, "nodes", "new_nodes"))), site.folder)
    groups = read_by_ansible(site.source)["groups"]
    assert (set(groups["nodes"]), groups["new_nodes"]) == ({NODE1, NODE2}, [])


def with_node1(words):
    return BARE.replace(NODE1, f"{NODE1} {NAME}=a") + f"[nodes:vars]\n{words}\n"


@pytest.mark.parametrize(
    ("hosts", "step", "reason"),
    [
        (with_node1("ansible_host='{{ %s }}'" % NAME), RemoveVariable(NAME, NODE1), "ansible_host of node1"),
        (with_node1("ansible_host='{{ %s }}'" % NAME), SetVariable(NAME, "b", NODE1), "ansible_host of node1"),
        (with_node1("url={{ hostvars[groups.nodes[0]].%s }}" % NAME), RemoveVariable(NAME), "url of node1"),
        (BARE + "[new_nodes:vars]\nansible_user=a\n", MoveToGroup(NODE2, "nodes", "new_nodes"), "lose ansible_user"),
        (BARE + "[nodes:vars]\nansible_user=a\n", AddToGroup(MASTER, "nodes"), "gain ansible_user"),
        (
            BARE + "[masters:vars]\na={{ groups.new_nodes }}\n",
            MoveToGroup(NODE2, "nodes", "new_nodes"),
            "to [new_nodes]",
        ),
        (BARE, AddToGroup("a ansible_connection=local", "etcd"), "not take as a name"),
    ],
    ids=[
        "removed",
        "changed",
        "through hostvars",
        "a group's variable is lost",
        "or gained",
        "through groups",
        "no name",
    ],
)
def test_a_change_that_reaches_further_is_left_out_alone(tmp_path, hosts, step, reason):
    site = Site(tmp_path, {"hosts": hosts})

    patch = site.repair(finding("a.b", None, step), finding("a.c", None, SetVariable(RELEASE, "v3.9")))

    assert reason in site.reasons()[0]
    assert (site.reasons()[1], site.report["repair"]["by_patch"]) == (None, 1)
    assert NAME not in patch


def test_only_files_that_ansible_reads_are_patched(tmp_path):
    site = Site(tmp_path, {"inventory/hosts": INI, "inventory/old.ini": INI})
    site.source = site.source.parent
    patch = site.repair(finding("a.b", None, SetVariable(RELEASE, "x")))
    assert [line for line in patch.splitlines() if line.startswith("+++")] == ["+++ inventory/hosts"]


def test_a_groups_priority_decides_which_line_wins(tmp_path):
    hosts = (
        BARE + f"[a]\n{NODE1}\n[b]\n{NODE1}\n[a:vars]\n{RELEASE}=1\nansible_group_priority=9\n[b:vars]\n{RELEASE}=2\n"
    )
    site = Site(tmp_path, {"hosts": hosts})
    site.repair(finding("a.b", NODE1, summary=f"{RELEASE} is wrong."))
    assert site.report["results"][0]["evidence"]["set_in"] == [f"{RELEASE}: hosts:16"]


@pytest.mark.parametrize(
    "variables",
    [f"{RELEASE}: {{\n  a: 1,\nb: 2\n}}\n", f"{RELEASE}: v3.7\nmotd: |\n  Hello\n  ####\n"],
    ids=["braces over several lines", "a text that ends like a comment"],
)
def test_yaml_over_several_lines_stays_whole(tmp_path, variables):
    site = Site(tmp_path, {"hosts": BARE, "group_vars/OSEv3.yml": variables})
    before = site.variables(MASTER)

    apply_patch(site.repair(finding("a.b", None, SetVariable(RELEASE, "x"), SetVariable(NAME, "y"))), site.folder)

    assert site.variables(MASTER) == before | {RELEASE: "x", NAME: "y", "omit": ANY}


@pytest.mark.parametrize("files", [{"hosts": INI}, {"hosts.yml": YAML}], ids=["ini", "yaml"])
def test_the_patch_follows_lines_that_have_moved_and_fits_only_once(tmp_path, files):
    site = Site(tmp_path, files)
    patch = site.repair(finding("a.b", None, SetVariable("openshift_master_manage_htpasswd", False)))
    site.source.write_text("# A comment\n" * 5 + site.source.read_text())

    statuses = [subprocess.run(["patch", "-p0", "-f"], input=patch.encode(), cwd=site.folder).returncode for _ in "12"]

    assert statuses == [0, 1]
    assert site.variables(MASTER)["openshift_master_manage_htpasswd"] is False
    assert site.source.read_text().count("manage_htpasswd") == 1


def test_no_host_gets_a_proposed_group_whose_definition_is_left_out(tmp_path):
    cluster, source = healthy("3.9", "3.10", nodes=2), tmp_path / "site/hosts"
    for host in cluster.hosts:
        del host.vars["openshift_node_group_name"]
    cluster.vars["count"] = "{{ openshift_node_groups | default([]) | length }}"
    write_inventory(cluster, source)

    _, report, patch = with_patch(simulate_from(source, cluster, checks="inventory.node_group_name"))

    assert patch is None
    assert f"does not set {GROUPS}" in report["fixes"][0]["by_hand"]


def test_a_failure_of_the_proof_costs_only_the_patch():
    reply = answer(None, {"findings": [{}], "sources": ["hosts"], "replay": None})
    assert (reply["patch"], reply["by_hand"]) == (
        None,
        ["The patch could not be proved (AttributeError), so there is none."],
    )


@pytest.mark.parametrize("host", [MASTER, None])
def test_a_variable_changes_on_each_line_of_its_host(tmp_path, host):
    line = f"{MASTER} {NAME}=old\n"
    site = Site(tmp_path, {"hosts": f"[masters]\n{line}[nodes]\n{line}{NODE1}\n{NODE2}\n"})
    apply_patch(site.repair(finding("a.b", MASTER, SetVariable(NAME, "new", host))), site.folder)
    assert site.source.read_text().count(f"{NAME}=new") == 2
