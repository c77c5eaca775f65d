# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tabs that an editor has left in OpenShift's configuration."""

from typing import List

from ....module_utils.repair._file_steps import ReplaceText
from ...basics._finding import FAIL, WARN, Finding, Fix, worst
from ...basics._words import listed
from ...model import _scope as scope
from ...model._requests import HostProbe
from ...model._upgrade import Host
from ...releases._builds import BUILDS
from .._check import host_check, in_groups

_AT_THE_END = r"[ \t]*\t[ \t]*(\r?)$"
# Between quotes, a tab and a # are part of the value.
_BEFORE_A_COMMENT = r"""^(([^"'#\n]|[^"'# \t\n]#|"[^"\n]*"|'[^'\n]*')*)\t#"""


@host_check(in_groups("masters", "nodes"), probes=[HostProbe("yaml_tabs")], repairs="Removes the tabs.")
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
        status, breaks = (
            WARN,
            "Nothing in this phase, which does not read the file. A later one will, and refuses the tab.",
        )
    steps = [
        ReplaceText(path, _AT_THE_END, r"\1", "Remove the tabs that end a line"),
        ReplaceText(path, _BEFORE_A_COMMENT, r"\1 #", "Replace each tab before a comment"),
    ]
    fix = Fix("Remove the tab. Nothing has to be restarted.", steps=steps)
    return Finding(status, f"A line of {path} ends in a tab.", "line " + listed(map(str, lines)), breaks, fix)


def _is_parsed(host: Host, path: str) -> bool:
    upgrade = host.upgrade
    if path.endswith("master-config.yaml"):
        return host.is_in("masters") and (
            upgrade.upgrades_control_plane or upgrade.does(BUILDS.NODE_PHASE_REQUIRES_ETCD3)
        )
    edited = host.name in scope.node_parts(upgrade) and upgrade.does(BUILDS.EDITS_NODE_CONFIG)
    return edited or (host.name in scope.upgraded(upgrade) and upgrade.does(BUILDS.CHECKS_CERTIFICATES))
