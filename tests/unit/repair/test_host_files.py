"""Which faults in a host's files get steps, and what those steps make of the files."""

import pytest
import yaml

from plugins.plugin_utils.basics._steps import from_data
from plugins.plugin_utils.judge._report import judge
from tests.lab import host_faults
from tests.lab.contents import Directory, Symlink
from tests.lab.faults import of_checks
from tests.lab.healthy import healthy
from tests.lab.host_faults import API_SYSCONFIG, SCHEDULER
from tests.lab.installation import MASTER_CONFIG
from tests.lab.openshift.layout import MASTER
from tests.lab.pki import authority
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result
from tests.unit.rules.fact_cache.test_keys import pacemaker_long_gone
from tests.unit.rules.host.test_system import SWAPPED_DATA, a_mount_that_is_taken_for_swap

BUNDLE = f"{MASTER}/ca-bundle.crt"


@pytest.fixture
def cluster():
    return healthy("3.9", "3.10", nodes=0)


@pytest.fixture
def files(cluster):
    return cluster.host("master1").files


def remedy(cluster, check, build="3.10.183"):
    row = result(judged(cluster, checks=check, installer_version=build), check, "master1")
    assert row["status"] == "fail"
    return row["remedy"]


def outcome(fix):
    return {(True, False): "steps", (True, True): "in part", (False, True): "by hand"}[
        bool(fix["steps"]), bool(fix["by_hand"])
    ]


def edited(text, fix):
    """A second run must change nothing."""
    content = text.encode()
    for step in (from_data(each) for each in fix["steps"] if "pattern" in each["details"]):
        content = step.edit(content, None)
        assert content == step.edit(content, None)
    return content.decode()


@pytest.mark.parametrize("case", [*host_faults.BEFORE_AN_UPGRADE, *of_checks()])
def test_each_fault_of_the_lab_has_steps(case):
    case = case()
    report = judged(case.cluster, **case.all_settings)
    assert {(check, host) for _status, check, host in problems(report)} == case.expected
    assert all(fix["steps"] for fix in report["fixes"])


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("a: b \t \n", "a: b\n"),
        ("a: b\t\r\n", "a: b\r\n"),
        ("\t\n", "\n"),
        ("a: b\t# it's\t#2\n", "a: b # it's\t#2\n"),
        ("a: b#c\t# d\n", "a: b#c # d\n"),
        ("a: 'b'\t# c\n", "a: 'b' # c\n"),
        ('a: "b\t#c"\t\n', 'a: "b\t#c"\n'),
    ],
)
def test_only_the_tabs_go(cluster, files, line, mended):
    rest = yaml.safe_dump(files[MASTER_CONFIG])
    files[MASTER_CONFIG] = line + rest
    assert edited(line + rest, remedy(cluster, "host.yaml_tabs")) == mended + rest


@pytest.mark.parametrize(
    ("lines", "mended"),
    [
        ("; a note\n", "#; a note\n"),
        ("# It's ours.\nA=\"it's\"\nexport A\n", "# It's ours.\nA=\"it's\"\n#export A\n"),
        ("A=b \\\nc\n", None),
        ('A="b\nc"\n', None),
        ("A='b\nc'\n", None),
        ("stray\n=b\n", None),
    ],
)
def test_only_a_line_that_systemd_ignores_is_commented_out(cluster, files, lines, mended):
    rest = files[API_SYSCONFIG]
    files[API_SYSCONFIG] += lines
    fix = remedy(cluster, "host.master_sysconfig")
    assert outcome(fix) == ("steps" if mended else "by hand")
    assert edited(rest + lines, fix) == rest + (mended or lines)


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ({"version": "v1", "predicates": [], "priorities": []}, "steps"),
        ({"apiVersion": "v2", "predicates": [], "priorities": []}, "by hand"),
        ({"predicates": []}, "by hand"),
        ("{", "by hand"),
        (None, "by hand"),
    ],
)
def test_a_policy_gets_only_the_version_that_it_lacks(cluster, files, policy, expected):
    files[SCHEDULER] = policy
    assert outcome(remedy(cluster, "host.scheduler")) == expected


@pytest.mark.parametrize("flow", [False, True])
def test_the_setting_names_the_copy(cluster, files, flow):
    config = files[MASTER_CONFIG]
    config["oauthConfig"]["templates"] = {"login": "/srv/a.html", "error": "/srv/a.html.old"}
    config["word"] = "x/srv/a.html"
    files |= {"/srv/a.html": "", "/srv/a.html.old": ""}
    fix = remedy(cluster, "host.master_paths")
    assert (outcome(fix), fix["disrupts"]) == ("steps", None)
    text = edited(yaml.safe_dump(config, default_flow_style=flow), fix)
    copies = {"login": f"{MASTER}/copied/srv/a.html", "error": f"{MASTER}/copied/srv/a.html.old"}
    config["oauthConfig"]["templates"] = copies
    assert yaml.safe_load(text) == config
    assert {step["details"]["path"] for step in fix["steps"]} == {MASTER_CONFIG, *copies.values()}


@pytest.mark.parametrize(
    ("audit", "present", "expected"),
    [
        ({"policyFile": "/srv/p"}, {"/srv/p": ""}, "steps"),
        ({"policyFile": "/srv/p"}, {}, "by hand"),
        ({"policyFile": "/srv/p"}, {"/srv/p": Directory()}, "by hand"),
        ({"policyFile": "/srv/p"}, {"/srv/p": "", f"{MASTER}/copied/srv/p": "another"}, "by hand"),
        ({"policyFile": "/srv/p q"}, {"/srv/p q": ""}, "by hand"),
        ({"auditFilePath": "/srv/log"}, {"/srv/log": ""}, "by hand"),
        ({"auditFilePath": "/srv/log", "policyFile": "/srv/p"}, {"/srv/log": "", "/srv/p": ""}, "in part"),
    ],
)
def test_only_a_file_that_is_read_is_copied(cluster, files, audit, present, expected):
    files[MASTER_CONFIG]["auditConfig"] = audit
    files |= present
    assert outcome(remedy(cluster, "host.master_paths")) == expected


@pytest.mark.parametrize(
    ("audit", "expected"),
    [
        ({"policyFile": "link"}, "steps"),
        ({"policyFile": f"{MASTER}/link"}, "steps"),
        ({"policyFile": "folder/file"}, "by hand"),
        ({"policyFile": "folder"}, "by hand"),
        ({"auditFilePath": "link"}, "by hand"),
        ({"policyFile": "link", "auditFilePath": "folder/file"}, "in part"),
    ],
)
def test_only_a_link_to_a_file_that_is_read_is_replaced(cluster, files, audit, expected):
    files[MASTER_CONFIG]["auditConfig"] = audit
    files |= {"/srv/file": "", f"{MASTER}/link": Symlink("/srv/file"), f"{MASTER}/folder": Symlink("/srv")}
    fix = remedy(cluster, "host.master_links")
    assert outcome(fix) == expected
    assert {(step["details"]["source"], step["details"]["path"]) for step in fix["steps"]} <= {
        ("/srv/file", f"{MASTER}/link")
    }


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({BUNDLE: None}, "steps"),
        ({BUNDLE: None, f"{MASTER}/master.server.key": None}, "in part"),
        ({BUNDLE: None, f"{MASTER}/ca.crt": authority("another")}, "by hand"),
        ({BUNDLE: None, f"{MASTER}/ca.crt": None}, "by hand"),
        ({f"{MASTER}/master.server.key": None}, "by hand"),
    ],
)
def test_the_bundle_is_restored_only_from_what_it_held(cluster, files, changes, expected):
    files |= changes
    assert outcome(remedy(cluster, "certificates.readable")) == expected


@pytest.mark.parametrize(
    ("build", "line", "in_use", "expected"),
    [
        ("3.9.50", "", "", "steps"),
        ("3.9.50", "#/dev/sda2 none swap defaults 0 0\n", "", "steps"),
        ("3.9.51", "", "", "by hand"),
        ("3.9.50", "/dev/sda2 none swap defaults 0 0\n", "", "by hand"),
        ("3.9.50", "", "/dev/sda2 partition\n", "by hand"),
    ],
)
def test_the_swap_step_is_switched_off_only_without_swap(build, line, in_use, expected):
    cluster = cluster_for(build, nodes=0)
    cluster.host("master1").files |= {"/etc/fstab": SWAPPED_DATA + line, "/proc/swaps": "Filename Type\n" + in_use}
    assert bool(remedy(cluster, "host.fstab", build)["steps"]) == (expected == "steps")


def test_an_older_snapshot_does_not_say_whether_there_is_swap():
    case = a_mount_that_is_taken_for_swap()
    snapshot = simulate(case.cluster, **case.all_settings)
    del snapshot["hosts"]["master1.example.com"]["system"]["has_swap"]
    assert outcome(result(judge(snapshot), "host.fstab", "master1")["remedy"]) == "by hand"


@pytest.mark.parametrize(
    ("method", "states", "expected"),
    [
        ("native", {}, "steps"),
        ("pacemaker", {}, "by hand"),
        ("native", {"pacemaker": "active"}, "by hand"),
        ("native", {"atomic-openshift-master-api": "inactive"}, "by hand"),
        ("native", {"atomic-openshift-master-controllers": "inactive"}, "by hand"),
    ],
)
def test_the_method_is_corrected_only_once_pacemaker_is_gone(method, states, expected):
    case = pacemaker_long_gone()
    case.cluster.vars["openshift_master_cluster_method"] = method
    snapshot = simulate(case.cluster, **case.all_settings)
    snapshot["hosts"]["master1.example.com"]["services"] |= states
    assert outcome(result(judge(snapshot), "fact_cache.pacemaker", "master1")["remedy"]) == expected
