# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Implements the filter plugins."""

import json
from typing import Any, Dict, List, Mapping, Optional

from ...module_utils.host._probe import ProbeError
from ...module_utils.probes._fact_file import describe
from ..basics._errors import BadInput
from ..basics._finding import Undecided
from ..judge._diff import compare, findings_of
from ..judge._report import judge as judge_snapshot
from ..model._fact_file import problems
from ..model._names import future_kubelet_name
from ..model._upgrade import Host, upgrade_of
from ..model.packages import _excluders as excluders
from ..releases._releases import RELEASES
from ..releases._versions import dotted
from ..snapshot import _document as snapshots
from ._live import LOCATIONS
from ._migration import loaded
from ._replay import with_settings

_IDENTITY = ("hostname", "node_name", "override", "override_file", "cloud_provider")
_INPUT = "The filter's input"
_LAST_RELEASE = dotted(max(RELEASES))


def _lone_master(variables: Mapping[str, Any], **settings: Any) -> Host:
    """Make a one-master cluster of which only these variables are known."""
    platform: Dict[str, Any] = {"root": True, "atomic": False, "distribution": None, "rpms": {}, "image_tags": {}}
    snapshot = {
        "settings": {name: value for name, value in settings.items() if value is not None},
        "controller": {"installer": {"version": None}},
        "inventory": {"groups": {"masters": ["host"]}, "hosts": {"host": {"variables": variables}}},
        "hosts": {"host": {"platform": platform}},
        "cluster": {},
    }
    return upgrade_of(snapshot).first_master


def excluder_specs(
    variables: Mapping[str, Any], target: Any = None, installer_version: Any = None, phase: str = "control_plane"
) -> List[str]:
    host = _lone_master(variables, target=target, installer_version=installer_version, phase=phase)
    try:
        return [str(excluders.install_spec(host, each)) for each in excluders.switched_on(host)]
    except Undecided as undecided:
        raise BadInput(undecided.finding.summary) from None


def fact_cache_problems(content: Any, target: Any = None, installer_version: Any = None) -> List[Dict[str, Any]]:
    upgrade = _lone_master(
        {}, target=target or installer_version or _LAST_RELEASE, installer_version=installer_version
    ).upgrade
    text = content if isinstance(content, str) else json.dumps(content)
    try:
        findings = problems(describe(text.encode("utf-8", "replace")), upgrade.does)
    except ProbeError as error:
        raise BadInput(error.message + ".") from None
    return [
        {"status": each.status, "summary": each.summary, "breaks": each.breaks, "fix": each.fix and each.fix.text}
        for each in findings
    ]


def kubelet_node_name(identity: Any, target: Any = None, installer_version: Any = None) -> Optional[str]:
    if not isinstance(identity, dict) or not identity.get("hostname") or set(identity) - set(_IDENTITY):
        raise BadInput(
            f"kubelet_node_name takes a dictionary with hostname, and optionally {', '.join(_IDENTITY[1:])}."
        )
    upgrade = _lone_master(
        {}, target=target or installer_version or _LAST_RELEASE, installer_version=installer_version
    ).upgrade
    name = future_kubelet_name(upgrade.does, **identity)
    return name.text if name else None


def judge(snapshot: Any, settings: Mapping[str, Any]) -> Dict[str, Any]:
    for name in sorted(set(settings).intersection(LOCATIONS)):
        raise BadInput(f"The judge filter reads and writes no file, so it takes no {name}.")
    with snapshots.refusing_damage(_INPUT):
        return judge_snapshot(with_settings(loaded(snapshot, _INPUT), settings))


def report_diff(report: Any, baseline: Any) -> Dict[str, Any]:
    for origin, document in ((_INPUT, report), ("The filter's argument", baseline)):
        if not isinstance(document, dict) or "results" not in document:
            raise BadInput(f"{origin} is not a report. Give the data of a report.json.")
    with snapshots.refusing_damage("One of the reports"):
        earlier = {"taken_at": baseline.get("taken_at"), "findings": findings_of(baseline["results"])}
        return compare(report["results"], earlier)
