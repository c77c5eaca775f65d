# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tabs that an editor has left in OpenShift's configuration."""

from typing import List

from ...basics._by_hand import CHOICE, on_host
from ...basics._finding import FAIL, WARN, Finding, Fix, worst
from ...basics._words import listed
from ...model import _scope as scope
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...releases._certificates import CHECKS_CERTIFICATES
from ...releases._etcd import NODE_PHASE_REQUIRES_ETCD3
from ...releases._hosts import EDITS_NODE_CONFIG
from .._check import host_check, in_groups


@host_check(in_groups("masters", "nodes"), probes=[HostProbe("yaml_tabs")], needs_format=2, by_hand=CHOICE)
def yaml_tabs(host: Host) -> Finding:
    """No line of master-config.yaml or node-config.yaml ends in a tab, which only OpenShift accepts.

    Fix: Remove the tab.
    """
    problems = [_tabs(host, path, lines) for path, lines in sorted(host.answer("yaml_tabs").items())]
    return worst(problems, "No line ends in a tab.")


def _tabs(host: Host, path: str, lines: List[int]) -> Finding:
    if _is_parsed(host, path):
        status, breaks = FAIL, "The first task that reads the file: Python's YAML library refuses the tab."
    else:
        status, breaks = WARN, "Not this phase, which does not read the file. A later one will, and refuses the tab."
    mend = on_host("sed", "-i.bak", "-e", r"s/[ \t]*\(\r\?\)$/\1/", "-e", r"s/\t#/ #/g", path)
    fix = Fix("Remove the tab. Nothing has to be restarted.", commands=[mend])
    return Finding(status, f"A line of {path} ends in a tab.", "line " + listed(map(str, lines)), breaks, fix)


def _is_parsed(host: Host, path: str) -> bool:
    upgrade = host.upgrade
    if path.endswith("master-config.yaml"):
        return host.is_in("masters") and (upgrade.upgrades_control_plane or upgrade.does(NODE_PHASE_REQUIRES_ETCD3))
    edited = host.name in scope.node_parts(upgrade) and upgrade.does(EDITS_NODE_CONFIG)
    return edited or (host.name in scope.upgraded(upgrade) and upgrade.does(CHECKS_CERTIFICATES))
