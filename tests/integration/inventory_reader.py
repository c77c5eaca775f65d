"""Runs on an Ansible's own Python, and answers lines of JSON: the judge's question, or a plain reading of a source."""

import importlib
import json
import os
import sys
import types

from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.plugins import loader as plugins
from ansible.vars.hostvars import HostVars
from ansible.vars.manager import VariableManager

OWN = ("groups", "inventory_dir", "inventory_file", "omit", "playbook_dir", "ansible_inventory_sources")


def import_glue():
    """Python 2.7 finds no package without an __init__.py."""
    for name in ("checks", "checks.glue", "checks.inventory_files"):
        sys.modules[name] = types.ModuleType(name)
        sys.modules[name].__path__ = [os.path.join(sys.argv[1], *name.split(".")[1:])]
    return importlib.import_module("checks.glue._patching")


def main():
    getattr(plugins, "init_plugin_loader", list)()
    glue = import_glue()
    for line in iter(sys.stdin.readline, ""):
        request, loader = json.loads(line), DataLoader()
        inventory = InventoryManager(loader, request["sources"])
        hostvars = HostVars(inventory, VariableManager(loader, inventory), loader)
        if "findings" in request:
            reply = glue._answer(hostvars, request)
        else:
            variables = {host: hostvars.raw_get(host) for host in inventory.hosts}
            reply = {
                "hosts": {host: {key: each[key] for key in each if key not in OWN} for host, each in variables.items()},
                "groups": inventory.get_groups_dict(),
            }
        sys.stdout.write(json.dumps(reply) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
