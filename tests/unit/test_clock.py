"""What time it is in the cluster, when the hosts and the controller disagree."""

import pytest

from plugins.plugin_utils.model._clock import controller_lag, latest_time, usual_offset
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.snapshot._document import time_of
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate


def with_clocks(*ahead, seconds=10):
    """Each host's clock was this far ahead of the start of its visit. None is a host that is down."""
    cluster = healthy(nodes=len(ahead) - 1, domain="")
    for host, offset in zip(cluster.hosts, ahead, strict=True):
        host.down = offset is None
    snapshot = simulate(cluster, checks="host.clock", installer_version="3.10.183")
    for host, offset in zip(cluster.hosts, ahead, strict=True):
        if not host.down:
            answers = snapshot["hosts"][host.name]
            answers["visit"], answers["platform"]["clock"] = {"started": 9000, "ended": 9000 + seconds}, 9000 + offset
    return upgrade_of(snapshot)


@pytest.mark.parametrize(
    ("ahead", "host"),
    [
        ((900, 0, 500), "node2"),
        ((-900, 0, -500), "node2"),
        ((0, 500, 700, 900), "node1"),
        ((0, -500, -700, -900), "node1"),
        ((0, 100, 200, 300, 400, 500), "node2"),
        ((0, -100, -200, -300, -400, -500), "node2"),
        ((None, 500), "node1"),
    ],
)
def test_the_usual_clock_is_the_median_and_of_two_the_one_nearer_to_the_controllers(ahead, host):
    assert usual_offset(with_clocks(*ahead)).host == host


@pytest.mark.parametrize(("ahead", "lag"), [(None, 0), (5, 0), (310, 0), (311, 301), (-300, 0), (-301, -301)])
def test_only_a_proven_lag_of_over_five_minutes_moves_the_clock(ahead, lag):
    assert controller_lag(with_clocks(ahead)) == lag


def test_a_clock_that_was_read_during_a_long_visit_proves_no_lag():
    assert controller_lag(with_clocks(500, seconds=1000)) == 0


@pytest.mark.parametrize(("ahead", "later"), [(1010, 1000), (-1000, 0)])
def test_the_latest_time_is_that_of_whichever_clock_is_ahead(ahead, later):
    upgrade = with_clocks(ahead)
    assert (latest_time(upgrade) - time_of(upgrade.snapshot)).total_seconds() == later
