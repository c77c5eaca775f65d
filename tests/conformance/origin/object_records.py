"""What a real master did with each set of objects, and our verdict on the same objects in the simulation."""

import json
from pathlib import Path

from tests.conformance.origin.object_sets import AGGREGATED, DRAIN, STOCK, STRICT
from tests.lab.healthy import healthy
from tests.lab.openshift.layout import MASTER_CONFIG
from tests.lab.openshift_apis import as_stored
from tests.simulation.verdict import judged

RECORDS = Path(__file__).with_name("object_outcomes")
CHECKS = {
    DRAIN: "cluster.drain",
    STOCK: "cluster.storage_migration",
    STRICT: "cluster.storage_migration",
    AGGREGATED: "cluster.aggregated_apis",
}
# The upgrades whose first migration, and whose drains, each release serves.
_MIGRATING = {"3.9": ("3.9", "3.10"), "3.10": ("3.10", "3.11"), "3.11": ("3.11", "3.11")}
_DRAINING = {"3.9": ("3.7", "3.9"), "3.10": ("3.9", "3.10"), "3.11": ("3.10", "3.11")}
_STRICT_PLUGINS = [
    "AlwaysPullImages",
    "LimitPodHardAntiAffinityTopology",
    "MutatingAdmissionWebhook",
    "ValidatingAdmissionWebhook",
]


def read_records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def cluster_of(release, trial):
    if trial == DRAIN:
        return healthy(*_DRAINING[release], deployment="origin", nodes=2)
    cluster = healthy(*_MIGRATING[release], deployment="origin", nodes=0)
    if trial == STRICT:
        make_strict(cluster.host("master1").files[MASTER_CONFIG])
    return cluster


def make_strict(config):
    switched_on = {"configuration": {"apiVersion": "v1", "kind": "DefaultAdmissionConfig", "disable": False}}
    config["admissionConfig"]["pluginConfig"] |= {name: json.loads(json.dumps(switched_on)) for name in _STRICT_PLUGINS}
    config["networkConfig"]["externalIPNetworkCIDRs"] = ["10.9.0.0/16", "!10.9.9.0/24"]


def our_verdict(record):
    """Return whether the gate blocks, and the items of its findings."""
    cluster = cluster_of(record["release"], record["trial"])
    cluster.api_objects = [as_stored(each) for each in json.loads(json.dumps(record["objects"]))]
    report = judged(cluster, checks=CHECKS[record["trial"]])
    return report["verdict"] == "blocked", sorted(item for row in report["results"] for item in row.get("items", ()))
