import pytest

from plugins.plugin_utils.basics._words import host_ranges, hosts_in_brief


@pytest.mark.parametrize(
    ("names", "ranges"),
    [
        (["n2.ocp3.org", "n1.ocp3.org", "n3.ocp3.org", "n5.ocp3.org"], ["n[1:3].ocp3.org", "n5.ocp3.org"]),
        (["n01", "n02", "lb"], ["lb", "n[01:02]"]),
        (["node0", "node1", "node2"], ["node[0:2]"]),
        (["n00", "n01", "n0"], ["n0", "n[00:01]"]),
        (["n08", "n09", "n10", "n11"], ["n[08:11]"]),
        (["n099", "n100", "n7"], ["n7", "n[099:100]"]),
        (["node", "node0"], ["node", "node0"]),
        (["n9", "n10"], ["n[9:10]"]),
        (["10.0.0.1", "10.0.0.2", "10.0.1.3"], ["10.0.0.[1:2]", "10.0.1.3"]),
    ],
)
def test_names_fold_into_an_inventorys_ranges(names, ranges):
    assert host_ranges(names) == ranges


def test_many_ranges_are_cut_and_counted():
    assert hosts_in_brief(f"n{number}" for number in range(1, 2000, 2)) == "n1, n3, n5, ... (1000 hosts)"
