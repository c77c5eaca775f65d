"""The upstream map, compared with the counted tasks."""

import re
import runpy

import pytest

from plugins.plugin_utils.upstream._causes import Reason, Why, cause
from plugins.plugin_utils.upstream._map import ABORTS, CAUSES, DAMAGE, aborts_at
from tests.lab.paths import CHECKOUT
from tests.upstream.aborts.record import recorded

ROWS = [row for rows in recorded().values() for row in rows]
PAGE = runpy.run_path(str(CHECKOUT / "packaging/upstream_map.py"))
SIDES = pytest.mark.parametrize(
    ("column", "causes"), [("stops", ABORTS), ("destroys", DAMAGE)], ids=["aborts", "damage"]
)
VERIFY = "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml"


def counted(column):
    return {(row.file, row.task) for row in ROWS if getattr(row, column)}


def places(tasks):
    return {(file, name) for file, names in tasks.items() for name in names}


def checks_at(*arguments):
    return {check for each in aborts_at(*arguments) for check in each.checks}


def test_the_last_build_of_three_releases_is_counted():
    assert list(recorded()) == ["3.9.103", "3.10.183", "3.11.1159"]


@SIDES
def test_every_counted_task_has_a_cause(column, causes):
    assert counted(column) - {place for each in causes for place in places(each.tasks)} == set()


@SIDES
def test_no_cause_is_stale(column, causes):
    assert {place for each in causes for place in places(each.tasks)} - counted(column) == set()
    assert {place for each in causes for place in places(each.earlier_tasks)} & counted(column) == set()


def test_every_cause_has_a_check_or_a_reason():
    assert [each.id for each in CAUSES if not (each.checks or each.reason)] == []


def test_every_message_is_a_pattern_that_rules_something_out():
    vague = "", "non-zero return code", "MODULE FAILURE", "not found", "Permission denied", "One or more checks failed"
    patterns = [pattern for each in CAUSES for pattern in each.messages]
    assert [pattern for pattern in patterns if any(re.search(pattern, text) for text in vague)] == []


def test_a_pattern_for_a_causes_own_tasks_has_tasks():
    assert [each.id for each in CAUSES if each.at_task and not (each.tasks or each.earlier_tasks)] == []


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


def test_an_unknown_task_has_no_cause():
    assert aborts_at(VERIFY, "Feed the cat") == []


@pytest.mark.parametrize(
    ("checks", "why", "expected"),
    [
        (["a"], None, "A check"),
        (["a"], Why.CANNOT_HAPPEN, "A check"),
        (["a"], Why.CANNOT_BE_SEEN, "A check for a part"),
        (["a"], Why.NO_CHECK_YET, "A check for a part"),
        ([], Why.NO_CHECK_YET, "No check yet"),
    ],
)
def test_the_counts_hide_no_gap(checks, why, expected):
    assert PAGE["standing"](CAUSES[0]._replace(checks=checks, reason=why and Reason(why, ""))) == expected


def test_a_cause_counts_once_however_many_tasks_it_stops():
    table = PAGE["counts"]([cause("full_tmp"), cause("pacemaker")], {"3.11.1159": recorded()["3.11.1159"]})
    assert "| Recorded | 2 | 1 |" in table
