"""Every build range is held to what upstream's tags were recorded to say. No clone is needed."""

import re

import pytest

from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import dotted, numbers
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
