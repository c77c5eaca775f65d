"""A plan from a stored snapshot, and the forms in which it is written."""

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.reports import _html, _markdown, _plan_outline, _plan_screen
from plugins.plugin_utils.use_cases._replay import replay
from tests.lab.healthy import healthy
from tests.lab.journey import at_rest
from tests.lab.paths import CHECKOUT
from tests.simulation.plans import blockers, hop_to, planned
from tests.simulation.stored import read, schema, store

FORMAT_1 = CHECKOUT / "tests/unit/snapshots/format_1"


def plan_from(snapshot, folder, **settings):
    lines = replay({"snapshot": str(snapshot), "report_dir": str(folder), "phase": "plan", **settings})["lines"]
    schema("plan").validate(read(folder, "plan.json"))
    return read(folder, "plan.json"), lines


@pytest.mark.parametrize("name", ["blocked_3_9", "labelled_3_11", "short_hostname"])
def test_what_a_snapshot_of_format_1_lacks_is_not_known_and_no_finding(tmp_path, name):
    plan, lines = plan_from(FORMAT_1 / name, tmp_path, target="3.11")
    rows = [row for hop in plan["hops"] for row in hop["results"]]
    assert {row["check"] for row in rows if row["status"] == "unknown"} <= {"topology.reachable"}
    assert "not taken for this plan" in lines[0]
    assert all("host.dnsmasq" in hop["not_known"][0]["checks"] for hop in plan["hops"])


def test_a_gates_snapshot_shows_a_later_hops_blocker(tmp_path):
    cluster = at_rest("3.6")
    cluster.host("node1").hostname = "node1"
    plan, _lines = plan_from(store(cluster, tmp_path / "run"), tmp_path / "plan", target="3.10")
    # Nor did that gate read what node groups are proposed from.
    ungrouped = {("inventory.node_group_name", "master1"), ("inventory.node_group_name", "node1")}
    assert [blockers(hop) for hop in plan["hops"]] == [set(), set(), {("node_name.agree", "node1"), *ungrouped}]
    assert "packages.openshift" in hop_to(plan, "3.9")["not_known"][0]["checks"]
    assert sorted(path.name for path in (tmp_path / "plan").iterdir()) == [
        "image-pairs.txt",
        "images.txt",
        "mirror-images.sh",
        "plan.html",
        "plan.json",
        "plan.md",
        "repositories.txt",
        "rpms.txt",
        "snapshot.json",
    ]
    images = (tmp_path / "plan/images.txt").read_text().splitlines()
    assert images == sorted({image for hop in plan["hops"] for image in hop["images"]})


def test_a_cluster_at_the_target_gets_one_line(tmp_path):
    snapshot = store(healthy("3.11", "3.11"), tmp_path / "run", checks="topology")
    plan, (line,) = plan_from(snapshot, tmp_path / "plan")
    assert plan["hops"] == []
    assert line == (
        "UPGRADE PLAN  master1.example.com already runs 3.11: there is nothing to plan. "
        "No later release than 3.11 is reached in place: OpenShift 4 takes a new cluster."
    )
    with pytest.raises(BadInput, match="needs the hosts' repositories read again"):
        plan_from(snapshot, tmp_path / "plan", enable_repos="mirror")


def test_a_long_way_with_many_faults_fits_one_screen():
    cluster = at_rest("3.2", nodes=3, etcd="embedded")
    for host in cluster.hosts:
        host.hostname, host.memory_gb, host.disk_gb = host.id, 4, 2
        host.vars["openshift_hostname"] = host.fqdn
    plan = planned(cluster, checks="node_name,host.memory,host.disk,etcd.external,etcd.storage_backend")
    lines = _plan_screen.render(plan, "plan.md")
    assert len(lines) == 24
    assert [line.split()[2].rstrip(",") for line in lines if " -> " in line[:8]] == [hop["to"] for hop in plan["hops"]]
    assert "more in the plan." in "\n".join(lines)


def test_a_hosts_text_stays_text():
    cluster = at_rest("3.9")
    cluster.host("node1").hostname = "<b>![x](http://a)|```\x1b[2J"
    plan = planned(cluster, "3.10", checks="node_name.agree", cluster_name="*prod* @all")
    page = _markdown.render(_plan_outline.outline(plan))
    assert page.startswith("# Upgrade plan for \\*prod\\* \\@all: 3.9 -> 3.10\n")
    assert r" \<b>![x\](http:\//a)\|\`\`\`\\x1b[2j" in page
    html = _html.render_outline(_plan_outline.title(plan), _plan_outline.outline(plan))
    assert ("&lt;b&gt;![x](http://a)" in html, "<b>" in html) == (True, False)
    assert "\x1b" not in page + html + "".join(_plan_screen.render(plan, "plan.md"))
