"""The snapshot that a run against a lab cluster would take, without booting the cluster.

The real planner decides what is asked, so a rule that forgets a probe or a variable fails its test. The answers come
from probes/<name>.py, and tests/integration/test_simulation.py holds them to what the real probes answer.
"""

import copy
import importlib
import json

from plugins.module_utils._probe import attempt
from plugins.plugin_utils._judge import upgrade_of
from plugins.plugin_utils._snapshot import SCHEMA
from plugins.plugin_utils.run._intake import admit_inventory
from plugins.plugin_utils.run._plan import errand_orders, host_orders
from tests.simulation.clock import now
from tests.simulation.files import files_of
from tests.simulation.inventory import UNREACHABLE, described


def simulate(cluster, limit=None, **settings):
    """`settings` are the preflight_* variables without their prefix. `limit` lists host ids."""
    in_play = [host.name for host in cluster.hosts if limit is None or host.id in limit]
    settings = {"target": cluster.target.release, **settings}
    snapshot = {
        "schema": SCHEMA,
        "taken_at": now().strftime("%Y-%m-%dT%H:%M:%SZ"),
        "ad_hoc": False,
        "settings": {name: value for name, value in settings.items() if value is not None},
        "controller": {
            "ansible_version": "2.6.20",
            "gathering": "implicit",
            "inventory_sources": ["hosts"],
            "installer": {"dir": None, "version": None},
        },
        "inventory": admit_inventory(described(cluster, in_play), installer_dir=None),
        "hosts": {},
        "cluster": {},
    }
    by_name = {host.name: host for host in cluster.hosts}
    orders = host_orders(upgrade_of(snapshot), in_play)
    snapshot["hosts"] = {name: _visit(cluster, by_name[name], order) for name, order in orders.items()}
    snapshot["cluster"] = {order["key"]: _errand(cluster, order) for order in errand_orders(upgrade_of(snapshot))}
    return json.loads(json.dumps(snapshot))


def _visit(cluster, host, order):
    if host.down:
        return copy.deepcopy(UNREACHABLE)
    with files_of(host):
        answers = {name: attempt(_probe(name), cluster, host, request) for name, request in order["probes"].items()}
    moment = now().timestamp()
    return answers | {"seconds": dict.fromkeys(answers, 0.1), "visit": {"started": moment, "ended": moment + 1}}


def _probe(name):
    return importlib.import_module(f"tests.simulation.probes.{name}").answer


def _errand(cluster, order):
    attempts = [_visit(cluster, cluster.host(name), order) | {"host": name} for name in order["hosts"]]
    whole = [each for each in attempts if not any("error" in each.get(name, each) for name in order["probes"])]
    return (whole or attempts or [{"error": {"kind": "crash", "message": "no host to ask"}, "host": "any host"}])[0]
