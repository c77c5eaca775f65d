"""What must hold of the judge for any snapshot."""

import copy
import json
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from plugins.plugin_utils.judge import _catalogue as catalogue
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import dotted
from plugins.plugin_utils.use_cases._allowed_variables import admit
from tests.lab.cases import CASES
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)

ERROR = {"error": {"kind": "timeout", "message": "the probe did not finish"}}
TEXT = st.sampled_from(["", " ", "3.1", "v3.11", "-3.9*", "false", "{{ x }}", "\x1b[2J", "a,b", "-1", "9" * 30, "é"])
SCALARS = st.one_of(st.none(), st.booleans(), st.sampled_from([0, -1, 3.1, 3.11, 10**12]), TEXT)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2), max_leaves=4
)
VARIABLES = [
    *("containerized", "deployment_type", "docker_version", "enable_excluders", "oreg_url"),
    *("openshift_additional_repos", "openshift_certificate_expiry_warning_days", "openshift_check_min_host_disk_gb"),
    *("openshift_cloudprovider_kind", "openshift_disable_check", "openshift_hostname", "openshift_image_tag"),
    *("openshift_kubelet_name_override", "openshift_master_api_port", "openshift_master_identity_providers"),
    *("openshift_master_session_auth_secrets", "openshift_node_group_name", "openshift_node_groups"),
    *("openshift_pkg_version", "openshift_release", "openshift_upgrade_nodes_label", "openshift_version"),
]


@cache
def _recorded(case, twin):
    attempt = getattr(CASES[case], twin)()
    return json.dumps(simulate(attempt.cluster, phase=attempt.phase, installer_version=attempt.installer_version))


def snapshots(*twins):
    return st.builds(_recorded, st.sampled_from(sorted(CASES)), st.sampled_from(twins)).map(json.loads)


def answers(snapshot):
    """Every place where a probe's answer is, as (holder, key)."""
    runs = [*snapshot["hosts"].values(), *snapshot["cluster"].values()]
    whole = [(part, name) for part in (snapshot["hosts"],) for name in part]
    return whole + [(run, probe) for run in runs for probe in run if probe not in ("seconds", "visit", "host")]


def crashes(report):
    return [(row["check"], row["summary"]) for row in report["results"] if row["summary"].startswith("The rule failed")]


@quick
@given(snapshots("broken", "fixed"), st.data())
def test_no_inventory_value_or_failed_probe_makes_a_rule_raise(snapshot, data):
    chosen = data.draw(st.dictionaries(st.sampled_from(VARIABLES), VALUES, max_size=3))
    for entry in snapshot["inventory"]["hosts"].values():
        entry["variables"] |= admit(chosen)
    for holder, key in data.draw(st.lists(st.sampled_from(answers(snapshot)), max_size=2)):
        holder[key] = ERROR
    target = data.draw(st.sampled_from(sorted(RELEASES)))
    phase = data.draw(st.sampled_from(["control_plane", "nodes", "upgrade", "scaleup", "after_nodes"]))
    snapshot["settings"] = {
        "target": dotted(target),
        "installer_version": dotted(RELEASES[target].last_build),
        "phase": phase,
    }
    assert crashes(judge(snapshot)) == []


@quick
@given(snapshots("broken", "fixed"), st.data())
def test_a_damaged_answer_never_stops_the_judge(snapshot, data):
    holder, key = data.draw(st.sampled_from([(holder, key) for holder, key in answers(snapshot) if holder[key]]))
    field = data.draw(st.sampled_from(sorted(holder[key])))
    holder[key][field] = data.draw(VALUES)
    report = judge(snapshot)
    assert report["verdict"] == "blocked" or not crashes(report)


@quick
@given(snapshots("broken"), st.data())
def test_a_probe_that_fails_never_turns_a_blocked_run_into_a_pass(snapshot, data):
    for holder, key in data.draw(st.lists(st.sampled_from(answers(snapshot)), min_size=1, max_size=30)):
        holder[key] = ERROR
    assert judge(snapshot)["verdict"] == "blocked"


@settings(quick, max_examples=30)
@given(snapshots("broken", "fixed"), st.randoms(use_true_random=False))
def test_the_order_of_hosts_changes_no_verdict(snapshot, random):
    shuffled = copy.deepcopy(snapshot)
    for group, names in shuffled["inventory"]["groups"].items():
        fixed = 1 if group == "masters" else 0  # The upgrade itself gives the first master a role of its own.
        names[fixed:] = random.sample(names[fixed:], len(names) - fixed)
    shuffled["hosts"] = dict(random.sample(sorted(shuffled["hosts"].items()), len(shuffled["hosts"])))
    assert problems(judge(shuffled)) == problems(judge(snapshot))


def test_a_rule_that_raises_is_one_unknown_and_the_others_still_report(monkeypatch):
    broken = [
        each._replace(rule=lambda host: 1 / 0) if each.id == "node_name.valid" else each for each in catalogue.CHECKS
    ]
    monkeypatch.setattr(catalogue, "CHECKS", broken)
    attempt = CASES["short_hostname"].broken()
    assert problems(judged(attempt.cluster, installer_version=attempt.installer_version)) == {
        ("unknown", "node_name.valid", "master1"),
        ("unknown", "node_name.valid", "node1"),
        ("fail", "node_name.agree", "master1"),
    }
