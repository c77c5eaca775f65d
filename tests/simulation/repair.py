"""Repairs without a lab: of steps that a test chooses, and of an inventory that lies in a folder."""

import json
import subprocess
import sys
from unittest.mock import patch

from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.loader import init_plugin_loader, vars_loader
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.vars.hostvars import HostVars
from ansible.vars.manager import VariableManager

from plugins.plugin_utils.basics._finding import FAIL, Finding, Fix
from plugins.plugin_utils.glue._inventory import Inventory
from plugins.plugin_utils.glue._patching import _answer
from plugins.plugin_utils.judge import _report
from plugins.plugin_utils.judge._results import Result
from plugins.plugin_utils.rules._check import Check
from plugins.plugin_utils.use_cases._live import needs
from plugins.plugin_utils.use_cases._patch import judge_with_patch
from plugins.plugin_utils.use_cases._repair import repair_files
from plugins.plugin_utils.use_cases._spool import Spool
from tests.simulation.snapshot import simulate
from tests.simulation.stored import without_inventory


def finding(check, host, *steps, status=FAIL, summary="It is wrong.", **fix):
    return Result(Check(check, None, ""), host, Finding(status, summary, fix=Fix("Mend it.", steps=steps, **fix)))


def repair_of(snapshot, *findings):
    """The report, and the repair's files by name."""
    with patch.object(_report, "apply_rules", lambda upgrade: list(findings)):
        report = _report.judge(snapshot)
    return report, repair_files(snapshot, report, without_inventory)


def read_by_ansible(source):
    """The variables that a task would have."""
    if not AnsibleCollectionConfig.collection_finder:
        init_plugin_loader()
    plugin = sys.modules[type(vars_loader.get("host_group_vars")).__module__]
    plugin.FOUND.clear()  # It remembers which files there were.
    plugin.NAK.clear()
    loader = DataLoader()
    manager = InventoryManager(loader, [str(source)])
    hostvars = HostVars(manager, VariableManager(loader, manager), loader)
    return {"hostvars": hostvars, "groups": manager.get_groups_dict(), "ansible_inventory_sources": [str(source)]}


def simulate_from(source, cluster, extra=(), **settings):
    """With the inventory in `source`, for a run that is started in its folder. `extra` names variables of -e."""
    variables, spool = read_by_ansible(source), source.parent.with_name("spool")
    spool.mkdir(exist_ok=True)
    inventory = Inventory(variables["hostvars"]._loader, variables, Spool(str(spool)))
    inventory.open(needs(), [host.name for host in cluster.hosts])
    described = inventory.describe(needs())
    described["origins"] |= {"root": str(source.parent), "extra": list(extra)}
    with patch("tests.simulation.snapshot.described", lambda *_: described):
        snapshot = simulate(cluster, **settings)
    snapshot["controller"]["inventory_sources"] = [str(source)]
    return snapshot


def with_patch(snapshot, *findings, is_replay=False):
    """The snapshot as it is stored, the report and the patch. Without `findings`, the rules make them."""
    hostvars = read_by_ansible(snapshot["controller"]["inventory_sources"][0])["hostvars"]
    hostvars._variable_manager._extra_vars = dict.fromkeys(snapshot["inventory"]["origins"]["extra"], "given")
    with patch.object(_report, "apply_rules", (lambda upgrade: list(findings)) if findings else _report.apply_rules):
        return judge_with_patch(
            snapshot, lambda question: _answer(hostvars, json.loads(json.dumps(question))), is_replay
        )


def apply_patch(text, folder, *options):
    command = ["patch", "-p0", "--fuzz=0", "--batch", *options]
    done = subprocess.run(command, input=text.encode(), cwd=folder, capture_output=True)
    assert done.returncode == 0, (done.stdout, text)
    assert b"offset" not in done.stdout
