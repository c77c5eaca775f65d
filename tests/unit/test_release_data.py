"""The ranges of builds, and their traces. No clone is needed."""

import json
import re
from itertools import pairwise

import pytest

from plugins.plugin_utils.basics._knowledge import sections
from plugins.plugin_utils.releases import _lookup
from plugins.plugin_utils.releases._builds import BUILDS, RANGES, Edge, between, table
from plugins.plugin_utils.releases._lookup import distinct_builds, first_build_without
from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import Builds, dotted, numbers, release_of
from tests.upstream.tracing import record

RECORD_AGAIN = "Run: .tools/dev/bin/python -m tests.upstream.tracing --changed <a clone of openshift-ansible>"
TAGS = json.loads(record.TAGS.read_text())
FIELDS = {name: section.fields() for name, section in sections("range").items()}
EDGES = {name: [*map(Edge.parse, fields.get("edges", ()))] for name, fields in FIELDS.items()}


def test_every_range_was_recorded_from_its_trace_or_says_where_it_was_seen():
    stale = [name for name, fields in FIELDS.items() if "seen" not in fields and not record.is_current(fields)]
    assert stale == [], RECORD_AGAIN


def test_the_edges_of_a_range_start_and_end_it_in_turn():
    for name, edges in EDGES.items():
        assert edges, name
        assert [edge.starts for edge in edges] == [place % 2 == 0 for place in range(len(edges))], name
        assert all(numbers(one.after) < numbers(other.after) for one, other in pairwise(edges)), name


def test_a_range_has_the_tags_on_one_side_of_each_edge_and_not_those_on_the_other():
    for name, edges in EDGES.items():
        for edge in edges:
            before, after = numbers(edge.before), numbers(edge.after)
            assert (after in RANGES[name]) == edge.starts, name
            assert before in ((), after) or (before in RANGES[name]) != edge.starts, name


def test_every_traced_edge_names_its_commit():
    for name, edges in EDGES.items():
        causes = [edge.cause for edge in edges if edge.before and "trace" in FIELDS[name]]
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
    settled_by = {(3, 5): BUILDS.HAS_EXCLUDER_STEP, (3, 6): BUILDS.READS_NEW_DEPLOYMENT_TYPE_NAME}
    edges = settled_by[release].edges() if release in settled_by else []
    starts = [first_with_playbooks.get(release, ()), numbers(TAGS[dotted(release)]["first"])]
    assert distinct_builds(release)[0] == max(starts + [edge for edge in edges if edge[:2] == release])


def test_a_change_in_a_releases_last_build_is_tried(monkeypatch):
    monkeypatch.setattr(_lookup, "RANGES", {"ONLY": Builds(((3, 7, 5), (3, 7, 128)))})
    assert distinct_builds((3, 7)) == [(3, 7, 0), (3, 7, 5), (3, 7, 129)]


@pytest.mark.parametrize(
    ("harmful", "advice"), [([(5, 9)], "3.7.10"), ([(5, 9), (12, 12), (20, 29)], "3.7.30"), ([(5, 129)], "")]
)
def test_the_advised_build_is_past_every_harmful_one(monkeypatch, harmful, advice):
    builds = Builds(*(((3, 7, first), (3, 7, last)) for first, last in harmful))
    monkeypatch.setattr(_lookup, "RANGES", {"ONLY": builds})
    assert first_build_without(builds, (3, 7, 5)) == advice


@pytest.mark.parametrize(
    ("text", "release"),
    [("v1.5.1", (3, 5)), ("1.2", (3, 2)), ("v1.6.1", (1, 6)), ("2.4", (2, 4)), ("-3.9*", (3, 9)), ("v3", None)],
)
def test_origins_releases_up_to_1_5_count_as_enterprises(text, release):
    assert release_of(text) == release


@pytest.mark.parametrize(
    ("start", "end", "words", "inside", "outside"),
    [
        ("between 3.5.77-1 and 3.5.78-1", "3.5.80-1 and 3.5.81-1", "3.5.78 to 3.5.80", "3.5.80", "3.5.81"),
        ("between 3.9.0-0.5.0 and 3.9.0-0.6.0", "3.10.0-0.1.0 and 3.10.0-0.2.0", "3.9", "3.9.200", "3.10"),
        ("with 3.2.0-1", "3.6.65.2-1 and 3.6.66-1", "to 3.6.65.2", "3.2", "3.6.65.3"),
        ("between 3.3.149-1 and 3.4.1-1", "3.4.7-1 and 3.4.7-2", "3.4 to 3.4.6", "3.4", "3.4.7"),
        ("between 3.7.4-1 and 3.7.9-1", "3.7.129-1 and 3.9.0-0.1.0", "3.7 from 3.7.9", "3.7.130", "3.7.8"),
        ("between 3.10.57-1 and 3.10.58-1", None, "from 3.10.58", "3.11.2000", "3.10.57"),
    ],
)
def test_a_range_follows_from_its_edges(start, end, words, inside, outside):
    builds = between([Edge.parse(f"starts {start}"), *([Edge.parse(f"ends between {end}")] if end else [])])
    assert builds.in_words() == words
    assert numbers(inside) in builds
    assert numbers(outside) not in builds


def test_a_misspelt_table_is_an_error_and_not_an_empty_table():
    with pytest.raises(KeyError, match="ETCD_QUOTA "):
        table("ETCD_QUOTA")
