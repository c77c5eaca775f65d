"""Every build range is held to what upstream's tags were recorded to say. No clone is needed."""

import re
from itertools import pairwise

import pytest

from plugins.plugin_utils.releases._excluders import HAS_EXCLUDER_STEP
from plugins.plugin_utils.releases._lookup import distinct_builds, first_build_without, value_for
from plugins.plugin_utils.releases._phases import NODE_PHASE_UPGRADES_MASTERS, READS_NEW_DEPLOYMENT_TYPE_NAME
from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import Builds, dotted, numbers, release_of
from tests.lab.paths import CHECKOUT
from tests.upstream.tracing import record
from tests.upstream.tracing.ranges import declared_ranges

RECORD_AGAIN = "Run: .tools/dev/bin/python -m tests.upstream.tracing --changed <a clone of openshift-ansible>"
TAGS = record.load(record.TRACES / record.TAGS)
RANGES = declared_ranges()
ENTRIES = {topic: record.load(record.TRACES / f"{topic}.yml") for topic in RANGES}
TRACED = [(topic, name) for topic in RANGES for name in RANGES[topic] if name in ENTRIES[topic]]


@pytest.mark.parametrize("topic", RANGES)
def test_every_range_has_a_trace_and_every_trace_a_range(topic):
    assert sorted(ENTRIES[topic]) == sorted(RANGES[topic]), f"See docs/release-data.md, and traces/{topic}.yml."


def test_no_range_is_declared_outside_the_release_data():
    sources = [path for path in (CHECKOUT / "plugins").rglob("*.py") if path.parent.name != "releases"]
    assert [path.name for path in sources if re.search(r"(?<!``)Builds\(\"", path.read_text())] == []


@pytest.mark.parametrize(("topic", "name"), TRACED, ids=[name for _, name in TRACED])
def test_a_range_agrees_with_the_tags_on_both_sides_of_each_edge(topic, name):
    entry, builds = ENTRIES[topic][name], RANGES[topic][name]
    assert "seen" in entry or entry.get("digest") == record.digest(entry), f"{name} was edited. {RECORD_AGAIN}"
    edges = record.edges_of(entry)
    assert edges, f"The trace of {name} matches no tag."
    wrong = [dotted(build) for build in record.disagreements(builds, edges, TAGS)]
    assert not wrong, f"{name} is {builds}, and the tags say {record.as_source(edges, TAGS)}"


def test_every_traced_edge_names_its_commit():
    for name, entry in record.entries_by_name().items():
        causes = [edge.cause for edge in record.edges_of(entry) if edge.before and "trace" in entry]
        assert all(re.fullmatch(r"(by|which lacks) [0-9a-f]{10}", cause) for cause in causes), name


def test_each_release_ends_with_its_last_tag():
    last_tags = {release: numbers(tags["last"]) for release, tags in TAGS.items()}
    assert {dotted(release): each.last_build for release, each in RELEASES.items()} == last_tags


def test_each_release_upgrades_from_every_one_since_the_last_target():
    """3.8 was never a target, so 3.9 starts from either."""
    for previous, release in pairwise([(3, 1), *RELEASES]):
        assert RELEASES[release].sources == tuple((3, minor) for minor in range(previous[1], release[1]))


@pytest.mark.parametrize("release", RELEASES, ids=dotted)
def test_an_unknown_build_is_never_older_than_its_releases_upgrade(release):
    # These two tags add the folder upgrades/v3_3 and upgrades/v3_4.
    first_with_playbooks = {(3, 3): (3, 3, 9), (3, 4): (3, 4, 13)}
    # Here the playbooks came a few days before what every later build does.
    settled_by = {(3, 5): HAS_EXCLUDER_STEP, (3, 6): READS_NEW_DEPLOYMENT_TYPE_NAME}
    edges = settled_by[release].edges() if release in settled_by else []
    starts = [first_with_playbooks.get(release, ()), numbers(TAGS[dotted(release)]["first"])]
    assert distinct_builds(release)[0] == max(starts + [edge for edge in edges if edge[:2] == release])


def test_a_change_in_a_releases_last_build_is_tried(monkeypatch):
    monkeypatch.setattr(Builds, "declared", [])
    Builds("3.7.5-3.7.128")
    assert distinct_builds((3, 7)) == [(3, 7, 0), (3, 7, 5), (3, 7, 129)]


@pytest.mark.parametrize(
    ("harmful", "advice"),
    [(["3.7.5-3.7.9"], "3.7.10"), (["3.7.5-3.7.9", "3.7.12", "3.7.20-3.7.29"], "3.7.30"), (["3.7.5-"], "")],
)
def test_the_advised_build_is_past_every_harmful_one(monkeypatch, harmful, advice):
    monkeypatch.setattr(Builds, "declared", [])
    assert first_build_without(Builds(*harmful), (3, 7, 5)) == advice


@pytest.mark.parametrize(
    ("text", "release"),
    [("v1.5.1", (3, 5)), ("1.2", (3, 2)), ("v1.6.1", (1, 6)), ("2.4", (2, 4)), ("-3.9*", (3, 9)), ("v3", None)],
)
def test_origins_releases_up_to_1_5_count_as_enterprises(text, release):
    assert release_of(text) == release


@pytest.mark.parametrize(
    ("text", "first", "last", "beyond"),
    [
        ("3.5.78-3.5.80", (3, 5, 78), (3, 5, 80), (3, 5, 81)),
        ("3.9", (3, 9, 0), (3, 9, 103), (3, 10, 0)),
        ("-3.6.65.2", (3, 2, 0), (3, 6, 65, 2), (3, 6, 65, 3)),
        ("3.10.58-", (3, 10, 58), (3, 11, 1159), None),
    ],
)
def test_a_range_includes_both_of_its_ends(monkeypatch, text, first, last, beyond):
    monkeypatch.setattr(Builds, "declared", [])
    builds = Builds(text)
    assert first in builds
    assert last in builds
    assert beyond is None or beyond not in builds


def test_a_table_gives_the_value_of_the_builds_range():
    assert value_for((3, 5, 3), [(HAS_EXCLUDER_STEP, "lifts"), (NODE_PHASE_UPGRADES_MASTERS, "upgrades")]) == "upgrades"
