"""The unit tests judge simulated snapshots. Here those are held to what the real probes answer."""

import json

import pytest

from plugins.plugin_utils.snapshot._document import opened
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate

# These depend on the moment, or on the machine that hosts the lab.
INCIDENTAL = {
    "age_seconds",
    "clock",
    "data_bytes",
    "dmi",
    "editable_files",
    "free_bytes",
    "kernel",
    "oc",
    "origins",
    "seconds",
    "visit",
}
INCIDENTAL.add("digests")  # Their key is random.


def essentials(data):
    if isinstance(data, dict):
        return {key: essentials(value) for key, value in data.items() if key not in INCIDENTAL}
    return [essentials(item) for item in data] if isinstance(data, list) else data


def as_text(data):
    return json.dumps(essentials(data), indent=1, sort_keys=True)


@pytest.mark.parametrize(
    ("description", "build"),
    [
        ({"source": "3.4", "target": "3.5", "deployment": "origin", "install": "containerized"}, "3.5.199"),
        ({"source": "3.7", "target": "3.9", "masters": 3, "install": "atomic"}, "3.9.103"),
        ({"source": "3.10", "target": "3.11", "etcd": "separate", "python": "2.7"}, "3.11.170"),
    ],
    ids=["containerized origin", "atomic with three masters", "rpm with yum"],
)
def test_a_healthy_cluster_passes_live_as_it_does_simulated(boot, description, build):
    cluster = healthy(**description)
    variables = {"preflight_target": cluster.target.release, "preflight_installer_version": build}
    run = boot(cluster).playbook("ocp_upgrade.checks.before_upgrade", extra_vars=variables)

    assert run.status == 0, run.output
    live, simulated = opened(run.snapshot, "live"), simulate(cluster, installer_version=build)
    for part in ("inventory", "hosts", "cluster"):
        assert as_text(live[part]) == as_text(simulated[part])
