"""Whether the pods of a drained batch fit on the other nodes."""

import pytest

from plugins.plugin_utils.model.nodes._room import Room, Shortage

ANYWHERE, EAST = 0, 1


def node(free_pods, *evicted, zone="west"):
    """`evicted` has the placement of each pod."""
    free = None if free_pods is None else [free_pods, 0, 0]
    return {"free": free, "evicted": [[each, 1, 0, 0] for each in evicted], "labels": {"zone": zone}}


def shortage_of_first(*loads, platform=False, cordoned=()):
    nodes = {f"node{number}": load for number, load in enumerate(loads, 1)}
    placements = [{"selector": each, "tolerated": [], "platform": platform} for each in ({}, {"zone": "east"})]
    room = Room({"nodes": nodes, "placements": placements}, frozenset(nodes).difference(cordoned))
    return room.shortage(frozenset(["node1"]))


@pytest.mark.parametrize(("free", "expected"), [(2, None), (1, Shortage("", "pods", 2, 1, True))])
def test_pods_may_fill_the_other_nodes_exactly(free, expected):
    assert shortage_of_first(node(9, ANYWHERE, ANYWHERE), node(free)) == expected


def test_a_node_that_does_not_tell_its_room_may_have_enough():
    assert shortage_of_first(node(9, ANYWHERE), node(0), node(None)) is None


def test_a_cordoned_node_is_no_other_node():
    assert not shortage_of_first(node(9, ANYWHERE), node(9), cordoned=["node2"]).has_other_nodes


def test_pods_that_may_go_anywhere_leave_a_zones_room_to_its_own():
    assert shortage_of_first(node(9, ANYWHERE, EAST, zone="east"), node(1, zone="east"), node(1)) is None


@pytest.mark.parametrize(
    ("platform", "second_zone", "is_short"), [(True, "west", False), (True, "east", True), (False, "west", True)]
)
def test_only_the_platforms_pod_with_a_single_node_is_excused(platform, second_zone, is_short):
    shortage = shortage_of_first(node(9, EAST, zone="east"), node(0, zone=second_zone), platform=platform)
    assert bool(shortage) == is_short
