"""The backup playbook on real hosts with real etcd. test_way_back.py restores what it takes."""

import json
import stat

import pytest

from tests.lab.backups import own_backup
from tests.lab.contents import Symlink
from tests.lab.etcd_service import etcdctl
from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.lab.openshift.layout import MASTER, MASTER_CONFIG
from tests.simulation.stored import schema
from tests.simulation.verdict import problems

FOLDER = "/var/lib/ocp-upgrade-backup"
PLAYBOOK = "ocp_upgrade.checks.backup"
GATE = {"checks": "etcd.recent_backup,host.config_backup", "installer_version": "3.11.170"}


def without_backups(cluster):
    for host in cluster.hosts:
        host.files = {path: entry for path, entry in host.files.items() if path not in own_backup(None)}
    return cluster


def manifest_on(live, name, folder):
    manifest = json.loads(live.on_host(name, ["cat", f"{folder}/manifest.json"]).checked())
    schema("backup").validate(manifest)
    return manifest


@pytest.fixture(scope="module")
def live():
    """Its etcd is a static pod, so the master has no etcdctl of its own."""
    cluster = without_backups(healthy("3.10", "3.11", python="2.7"))
    cluster.host("master1").files |= {f"{MASTER}/htpasswd": Symlink("/srv/users"), "/srv/users": "alice:x\n"}
    with running(cluster) as live:
        # Enough keys for a tree of several levels, with a long name, an update and a deletion.
        puts = "".join(f"put /kubernetes.io/pods/{number} {'x' * 900}\n" for number in range(120))
        login = "--cacert /etc/etcd/ca.crt --cert /etc/etcd/peer.crt --key /etc/etcd/peer.key"
        url = f"https://{cluster.host('master1').address}:2379"
        live.on_host(
            "master1", f"printf '\n{puts}\n\n' | /opt/kube/bin/etcdctl {login} --endpoints {url} txn"
        ).checked()
        for arguments in (["put", "/" + "long" * 50, "1"], ["put", "/" + "long" * 50, "2"]):
            etcdctl(live, "master1", *arguments)
        etcdctl(live, "master1", "del", "/kubernetes.io/pods/7")
        yield live


def test_a_backup_only_adds_its_folder_and_the_gate_then_finds_it(live, bundle):
    assert problems(live.preflight("control_plane", **GATE).report) == {("warn", "host.config_backup", None)}
    before = {name: live.file_hashes(name) for name in ("master1", "node1")}

    run = live.playbook(bundle / "backup.yml", controller="2.3")

    assert run.status == 0, run.output
    assert "\nBACKUP TAKEN  2 of 2 hosts\n" in run.output
    assert "\netcd on master1.example.com: 120 keys at revision 5.\n" in run.output
    for name, hashes in before.items():
        changed = dict(set(live.file_hashes(name).items()) ^ set(hashes.items()))
        assert [path for path in changed if not path.startswith(FOLDER) and "/.ansible" not in path] == []
        assert live.on_host(name, f"find {FOLDER} ! -type l -perm /077").checked() == ""
        live.on_host(name, f"cd {FOLDER}/latest-3.10 && sha256sum --check SHA256SUMS").checked()
    assert manifest_on(live, "node1", f"{FOLDER}/latest-3.10")["etcd"] is None
    archived = live.on_host("master1", f"tar -tf {FOLDER}/latest-3.10/config.tar.gz").checked().split()
    assert {"etc/origin/master/ca.key", "etc/etcd/peer.key", "etc/ansible/facts.d/openshift.fact", "srv/users"} <= {
        *archived
    }
    assert "\natomic-openshift-node " in live.on_host("node1", f"cat {FOLDER}/latest-3.10/rpms.txt").checked()
    # A real snapshot and a real archive also count as a site's own.
    paths = {"etcd_backup_path": f"{FOLDER}/*/etcd", "config_backup_path": f"{FOLDER}/*/*.gz"}
    for settings in ({}, paths):
        assert problems(live.preflight("control_plane", **GATE, **settings).report) == set()


def test_keys_reach_the_controller_only_in_the_named_folder(live, tmp_path):
    copies = live.folder / "our copies"
    variables = {"preflight_backup_dir": "/srv/sauvegard\xe9", "preflight_backup_fetch_dir": copies}

    run = live.playbook(PLAYBOOK, "-vvv", "--limit", "masters", extra_vars=variables)

    assert run.status == 0, run.output
    assert "\nBACKUP TAKEN IN PART  1 of 2 hosts\n" in run.output
    assert len(run.output) < 10**6  # The copy has 23 MB.
    (copy,) = copies.glob("*/master1.example.com")
    assert json.loads((copy / "manifest.json").read_text()) == manifest_on(
        live, "master1", "/srv/sauvegard\xe9/latest-3.10"
    )
    live.on_controller("sha256sum --check SHA256SUMS", cwd=copy).checked()
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [copies, *copies.rglob("*")]} == {0}


def test_check_mode_writes_nothing_and_an_unfit_folder_is_refused(live):
    run = live.playbook(PLAYBOOK, "--check", extra_vars={"preflight_backup_dir": "/etc/etcd/backups"})

    assert run.status != 0
    assert "\nFAIL  master1.example.com: /etc/etcd/backups is inside what is backed up." in run.output
    assert live.on_host("node1", "ls /etc/etcd").status != 0


def test_a_full_or_lost_host_fails_the_run_and_the_others_are_backed_up(boot):
    cluster = without_backups(healthy("3.4", "3.5", etcd="embedded", nodes=2))
    data = cluster.host("master1").files[MASTER_CONFIG]["etcdConfig"]["storageDirectory"]
    cluster.host("master1").files |= {
        f"{data}/member/{name}": name for name in ("snap/1.snap", "snap/2.snap", "wal/0.wal")
    }
    cluster.host("node2").down = True
    live = boot(cluster)
    live.resize_disk("node1", free_mb=1)

    run = live.playbook(PLAYBOOK, controller="latest")

    assert run.status != 0
    assert "\nBACKUP FAILED  1 of 3 hosts\n" in run.output
    assert f"\nFAIL  node1.example.com: {FOLDER} has 0 MiB free." in run.output
    assert "\nFAIL  node2.example.com: " in run.output
    assert live.on_host("node1", ["ls", FOLDER]).status != 0
    manifest = manifest_on(live, "master1", f"{FOLDER}/latest-3.4")
    assert [name for name in manifest["files"] if "etcd" in name] == [
        "etcd/member/snap/2.snap",
        "etcd/member/wal/0.wal",
    ]
