"""Plans for simulated clusters."""

import json

from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.plan._document import plan_of
from tests.simulation.snapshot import simulate
from tests.simulation.stored import schema


def planned(cluster, target="3.11", **settings):
    snapshot = simulate(cluster, phase="plan", target=target, **settings)
    plan = json.loads(json.dumps(plan_of(upgrade_of(snapshot), True)))
    schema("plan").validate(plan)
    return plan


def hop_to(plan, release):
    (hop,) = [hop for hop in plan["hops"] if hop["to"] == release]
    return hop


def blockers(document):
    """Of a hop or a report, as {(check, short host name or None)}."""
    rows = [row for row in document["results"] if row["status"] in ("fail", "unknown")]
    return {(row["check"], row["host"] and row["host"].removesuffix(".example.com")) for row in rows}
