"""Runs the real playbooks against a lab cluster, from inside the lab's namespace."""

import json
from pathlib import Path

from tests.conformance.equipment import LIBRARIES

_HERE = Path(__file__).parent
_ANSIBLE_CRASHED = 250


class LabFailure(Exception):
    """The run says nothing about the installer, so its outcome must not be recorded."""


def run_installer(live, tree, playbook, ansible, arguments, thrifty, more_environment=None):
    """Return Ansible's result, and where the run stopped."""
    require_no_route_out(live)
    record = live.folder / "outcome.json"
    environment = {
        "ANSIBLE_CALLBACK_PLUGINS": str(_HERE / "callback_plugins"),
        "ANSIBLE_LIBRARY": str(_HERE / "library"),
        "ANSIBLE_ROLES_PATH": str(tree.folder / "roles"),
        "ANSIBLE_DEPRECATION_WARNINGS": "False",
        "ANSIBLE_TIMEOUT": "60",
        # As openshift-ansible's own ansible.cfg has it.
        "ANSIBLE_GATHERING": "smart",
        "CONFORMANCE_OUTCOME": str(record),
        "CONFORMANCE_TREE": str(tree.folder),
        "PYTHONPATH": f"{_HERE}/controller:{LIBRARIES}",
        "PYTHONWARNINGS": "ignore",
    }
    if thrifty:
        environment |= {"ANSIBLE_STRATEGY_PLUGINS": str(_HERE / "strategy_plugins"), "ANSIBLE_STRATEGY": "thrifty"}
    command = [*_with_the_hosts_names(live), "ansible-playbook", "-v", playbook, *arguments]
    result = live.on_controller(command, controller=ansible, env=environment | (more_environment or {}))
    if result.status < 0 or result.status > 128 and result.status != _ANSIBLE_CRASHED:
        raise LabFailure(f"Ansible was killed, with status {result.status}.")
    if not record.exists():  # Ansible or a callback of the installer's refused to start.
        return result, {"tasks": 0, "last": None, "failures": []}
    return result, json.loads(record.read_text())


def _with_the_hosts_names(live):
    """Before 3.6 the controller itself waits for a master's port, by name."""
    names = live.folder / "names"
    names.write_text("127.0.0.1 localhost\n" + "".join(f"{host.address} {host.fqdn}\n" for host in live.cluster.hosts))
    return ["unshare", "--mount", "sh", "-ec", 'mount --bind "$0" /etc/hosts; exec "$@"', names]


def require_no_route_out(live):
    routes = live.on_controller(["ip", "-o", "route"]).checked().splitlines()
    if any("dev bridge0" not in route or route.startswith("default") for route in routes):
        raise RuntimeError(f"The controller has a route out of the lab: {routes}")
