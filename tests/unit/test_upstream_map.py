"""The upstream map, held to the counted tasks and to the catalogue."""

import re
import runpy

import pytest

from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.upstream._entry import Entry, cannot_be_seen, cannot_happen, no_check_yet
from plugins.plugin_utils.upstream._health_checks import HEALTH_CHECKS
from plugins.plugin_utils.upstream._map import ABORTS, DAMAGE, aborts_at
from tests.lab.paths import CHECKOUT
from tests.upstream.aborts.record import recorded

ROWS = [row for rows in recorded().values() for row in rows]
STOPS = [entry for topic in ABORTS for entry in topic.entries]
ENTRIES = STOPS + DAMAGE.entries
SIDES = pytest.mark.parametrize(
    ("column", "entries"), [("stops", STOPS), ("destroys", DAMAGE.entries)], ids=["aborts", "damage"]
)
VERIFY = "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml"


def counted(column):
    return {(row.file, row.task) for row in ROWS if getattr(row, column)}


def places(tasks):
    return {(file, name) for file, names in tasks.items() for name in names}


def checks_at(*arguments):
    return {check for entry in aborts_at(*arguments) for check in entry.checks}


def test_the_last_build_of_three_releases_is_counted():
    assert list(recorded()) == ["3.9.103", "3.10.183", "3.11.1159"]


@SIDES
def test_every_counted_task_has_an_entry(column, entries):
    assert counted(column) - {place for entry in entries for place in places(entry.tasks)} == set()


@SIDES
def test_no_entry_is_stale(column, entries):
    assert {place for entry in entries for place in places(entry.tasks)} - counted(column) == set()
    assert {place for entry in entries for place in places(entry.earlier_tasks)} & counted(column) == set()


def test_every_entry_has_a_check_or_a_reason():
    assert [entry.cause for entry in ENTRIES if not (entry.checks or entry.reason)] == []


def test_every_check_exists():
    named = {check for entry in [*ENTRIES, *HEALTH_CHECKS] for check in entry.checks}
    assert named - {check.id for check in CHECKS} == set()


def test_every_message_is_a_pattern_that_rules_something_out():
    vague = "", "non-zero return code", "MODULE FAILURE", "not found", "Permission denied", "One or more checks failed"
    patterns = [pattern for entry in ENTRIES for pattern in entry.messages]
    assert [pattern for pattern in patterns if any(re.search(pattern, text) for text in vague)] == []


def test_a_pattern_for_an_entrys_own_tasks_has_tasks():
    assert [entry.cause for entry in ENTRIES if entry.at_task and not (entry.tasks or entry.earlier_tasks)] == []


def test_the_lookup_finds_every_counted_task():
    assert [place for place in counted("stops") if not aborts_at(*place)] == []


@pytest.mark.parametrize(
    ("file", "task", "check"),
    [
        ("roles/etcd/tasks/backup/backup.yml", "Generate etcd backup", "etcd.backup_tool"),
        ("/usr/share/oa/roles/etcd/tasks/backup/backup.yml:52", "etcd : Generate etcd backup", "etcd.backup_tool"),
        ("roles/etcd/tasks/backup/backup.yml", "Check selinux label of '/var/lib/etcd/'", "etcd.backup_label"),
        ("roles/etcd_common/tasks/backup.yml", "Generate etcd backup", "etcd.backup_tool"),
        (None, "Restart node service", "topology.master_is_node"),
    ],
    ids=["as written", "as logged", "filled in", "moved", "of an earlier build"],
)
def test_a_task_leads_to_its_check(file, task, check):
    assert check in checks_at(file, task)


def test_the_file_tells_apart_tasks_of_one_name():
    assert checks_at("playbooks/openshift-master/private/validate_restart.yml", "fail") == {"inventory.control_plane"}


def test_the_message_tells_apart_the_causes_of_one_task():
    assert checks_at(VERIFY, "fail") == {"inventory.versions", "etcd.storage_backend"}
    assert checks_at(VERIFY, "fail", "The cluster must be migrated to etcd v3") == {"etcd.storage_backend"}
    assert checks_at(VERIFY, "fail", "Something else") == checks_at(VERIFY, "fail")


def test_a_nameless_task_of_an_unknown_file_is_found_only_by_its_message():
    assert aborts_at("hooks/site.yml", "fail") == []
    assert checks_at("hooks/site.yml", "fail", "It must be migrated to etcd v3") == {"etcd.storage_backend"}


def test_an_unknown_task_has_no_entry():
    assert aborts_at(VERIFY, "Feed the cat") == []


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([Entry("", checks=["a"]), Entry("", reason=cannot_happen(""))], "A check for each known cause"),
        ([Entry("", checks=["a"], reason=cannot_be_seen(""))], "A check for some causes"),
        ([Entry("", checks=["a"]), Entry("", reason=no_check_yet(""))], "A check for some causes"),
        ([Entry("", reason=cannot_be_seen("")), Entry("", reason=no_check_yet(""))], "No check yet"),
    ],
)
def test_the_counts_hide_no_gap(entries, expected):
    assert runpy.run_path(str(CHECKOUT / "packaging/upstream_map.py"))["standing"](entries) == expected
