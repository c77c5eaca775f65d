"""How long a run after a phase waits before it gives its verdict."""

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.use_cases._settling import SETTLING, next_pause
from tests.lab.applications import Application
from tests.lab.healthy import healthy
from tests.simulation.window import Phase


def seconds_waited(harm, broken_before=False, **settings):
    cluster = healthy(control_plane_done=True)
    web = Application(cluster)
    if broken_before:
        harm(web)
    phase = Phase(cluster, hosts=["node1"], installer_version="3.10.183", **settings)
    harm(web)
    snapshot, waited = phase.snapshot(), 0
    pause = next_pause(snapshot, waited, None)
    while pause:
        waited += pause["seconds"]
        pause = next_pause(snapshot, waited, pause)
    return waited


def test_nothing_is_awaited_that_is_no_worse_or_is_waived():
    assert seconds_waited(lambda web: web.scale(1)) == 0
    assert seconds_waited(Application.crash, broken_before=True) == 0
    assert seconds_waited(Application.crash, waivers=[{"check": "cluster.as_working", "reason": "CHG-1"}]) == 0


def test_a_pod_that_is_starting_gets_the_whole_time():
    assert seconds_waited(Application.unready) == 300
    assert seconds_waited(Application.unready, settle_seconds="7") == 7
    assert seconds_waited(Application.unready, settle_seconds=0) == 0


def test_a_fault_that_does_not_change_ends_the_wait_early():
    assert 30 <= seconds_waited(Application.crash) < 45


@pytest.mark.parametrize("value", ["5m", -1, 1.5, 86400, True])
def test_a_time_that_is_no_number_of_seconds_is_refused(value):
    with pytest.raises(BadInput, match="preflight_settle_seconds"):
        seconds_waited(Application.crash, settle_seconds=value)


def test_the_checks_that_settle_exist():
    assert set(SETTLING) <= {check.id for check in CHECKS}
