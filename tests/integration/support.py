"""What the tests of whole runs share."""

import yaml

from tests.lab.healthy import healthy

BUILD = {"preflight_installer_version": "3.10.183"}
STARTED = "/var/lib/upgrade-started"
UPGRADE_TASKS = [{"name": "Upgrade", "raw": f"touch {STARTED}", "tags": ["upgrade"], "check_mode": False}]
_GROUPS = {"add_host": {"name": "{{ item }}", "groups": "oo_all_hosts"}, "with_items": "{{ groups.all }}"}
# Like openshift-ansible: a play on localhost builds the groups on which the others run.
STAND_IN_UPGRADE = [
    {"hosts": "localhost", "gather_facts": False, "tasks": [_GROUPS | {"tags": ["always"], "check_mode": False}]},
    {"hosts": "oo_all_hosts", "gather_facts": False, "tasks": UPGRADE_TASKS},
]


def blocked_cluster(**description):
    """3.9 to 3.10, with one fault on one plain node: its hostname is not its Node's name."""
    cluster = healthy(**description)
    cluster.host("node1").hostname = "node1"
    return cluster


def write_playbook(live, *plays, name="site.yml"):
    path = live.inventory.parent / name
    path.write_text(yaml.safe_dump(list(plays), sort_keys=False))
    return path


def gated_upgrade(live, playbook="ocp_upgrade.checks.before_upgrade", keyword="import_playbook"):
    return write_playbook(live, {keyword: str(playbook)}, *STAND_IN_UPGRADE)


def started_on(live):
    hosts = [host.id for host in live.cluster.hosts if not host.down]
    return [host for host in hosts if live.on_host(host, ["test", "-e", STARTED]).status == 0]
