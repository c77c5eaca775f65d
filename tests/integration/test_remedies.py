"""Each check with steps is broken, repaired and passed. A second repair changes nothing, and undo restores it."""

import pytest

from tests.integration.repairing import Operator
from tests.lab import faults


@pytest.mark.parametrize("case", [*faults.BEFORE_AN_UPGRADE, *faults.of_checks()], ids=lambda case: case.__name__)
def test_the_repair_mends_the_cluster(boot, case):
    case = case()
    Operator(boot(case.cluster), case).mend()


def test_ten_faults_on_ansible_2_4(boot, bundle):
    """The runbook's scenario mends the same cluster with the newest Ansible."""
    case = faults.ten_faults(python="2.7")

    blocked, _ = Operator(boot(case.cluster), case, bundle, controller="2.4").mend()

    assert "Repair fixes 4 of 10 blocking checks and Patch 6 more." in blocked.output


def test_between_and_after_the_phases(boot):
    case = faults.between_the_phases()
    live = boot(case.cluster)
    baseline = Operator(live, case).mend()[1].report_dir

    case = faults.after_the_phases(case)
    case.settings["baseline"] = baseline
    live.refresh()
    Operator(live, case).mend()


def test_facts_that_ansible_has_cached(boot):
    case = faults.stale_facts()
    live = boot(case.cluster)
    env = {"ANSIBLE_GATHERING": "smart", "ANSIBLE_CACHE_PLUGIN": "jsonfile"}
    env["ANSIBLE_CACHE_PLUGIN_CONNECTION"] = str(live.folder / "facts")
    live.on_host("master1", "hostname old-name").checked()
    live.adhoc("all", "setup", "gather_subset=min", env=env).checked()
    live.on_host("master1", "hostname master1.example.com").checked()

    Operator(live, case, env=env).mend()
