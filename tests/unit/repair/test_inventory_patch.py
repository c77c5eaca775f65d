"""Where a finding says that its variable is set, and what inventory.patch makes of each form of inventory."""

import pytest

from plugins.plugin_utils.basics._steps import AddToGroup, MoveToGroup, RemoveVariable, SetVariable
from plugins.plugin_utils.use_cases._repair import repair_files
from tests.lab.healthy import healthy
from tests.simulation.repair import apply_patch, finding, read_by_ansible, repair_of, simulate_from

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
openshift_release = "v3.7"  # Raised by Kim
# old: {SECRET}
openshift_deployment_type=origin
sites_own={SECRET}

[masters]
master1.example.com

[new_nodes]
node2.example.com openshift_ip=192.0.2.2

[nodes]
node1.example.com openshift_hostname='old name' openshift_schedulable=false # Rack 4"""
YAML = f"""\
---
all:
  children:
    OSEv3:
      vars:
        oreg_auth_password: {SECRET}
        openshift_release: "v3.7"  # Raised by Kim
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
              openshift_schedulable: false # Rack 4
"""
BARE = "[OSEv3:children]\nmasters\nnodes\nnew_nodes\n[masters]\nmaster1.example.com\n[new_nodes]\n"
BARE += "node2.example.com openshift_ip=192.0.2.2\n[nodes]\nnode1.example.com\n"
FOLDERS = {
    "hosts": BARE,
    "group_vars/all.yml": "openshift_release: v3.6\n",
    "group_vars/OSEv3/a b.yml": f"sites_own: |\n  {SECRET}\nopenshift_release:\n  v3.7\n"
    f"list:\n- {SECRET}\n# Raised by Kim\n",
    "host_vars/node1.example.com": "openshift_hostname: old name\nopenshift_schedulable: false # Rack 4\n",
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
        self.snapshot = simulate_from(self.source, cluster, checks="topology.reachable", **options)
        self.report, files = repair_of(self.snapshot, *findings)
        return files.get("inventory.patch")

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
        (FOLDERS, "group_vars/OSEv3/a b.yml:3"),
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
    text = b"".join(site.files().values())
    assert b"# Raised by Kim" in text
    assert b"# Rack 4" in text
    assert site.source.read_bytes().count(b"\r\n") in (0, site.source.read_bytes().count(b"\n"))

    apply_patch(patch, site.folder, "-R")
    assert site.files() == before


def test_a_hosts_line_with_a_password_or_a_range_gets_a_line_of_its_own(tmp_path):
    hosts = f"[masters]\n{MASTER} ansible_ssh_pass={SECRET} {NAME}=a\n[nodes]\nnode[1:2].example.com {NAME}=b\n"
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
        ({"hosts": INI.replace("Kim", "password x")}, {}, RemoveVariable(RELEASE), "hosts:9", "may hold a secret"),
        (
            {"hosts": BARE, "group_vars/all.json": f'{{\n"{RELEASE}": 1}}'},
            {},
            RemoveVariable(RELEASE),
            "all.json:2",
            "form",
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


def test_a_replay_writes_no_patch_for_files_that_have_changed(tmp_path):
    site = Site(tmp_path, {"hosts": INI})
    assert site.repair(finding("a.b", None, SetVariable(RELEASE, "x")))

    site.source.write_text("# A new first line\n" + INI)

    assert repair_files(site.snapshot, site.report) == {}


def test_a_group_without_a_section_gets_one(tmp_path):
    source = tmp_path / "site/hosts"
    source.parent.mkdir()
    source.write_text(INI + "\n")
    snapshot = simulate_from(source, healthy("3.7", "3.9", nodes=2), checks="topology.reachable")
    _, files = repair_of(snapshot, finding("a.etcd", None, AddToGroup(MASTER, "etcd"), AddToGroup(NODE1, "etcd")))
    apply_patch(files["inventory.patch"], source.parent)
    assert source.read_text().endswith(f"\n\n[etcd]\n{MASTER}\n{NODE1}\n")
