# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Joins the snapshots of several --limit runs into that of one whole run."""

from typing import Any, Callable, Dict, Iterable, List, Mapping, Optional, Tuple

from ..basics._errors import BadInput
from ..judge._results import MISSING_SLICE
from ..model._upgrade import Upgrade, upgrade_of
from ..releases._versions import dotted
from ..snapshot import _document as snapshots
from ..snapshot._answers import error_of
from ..snapshot._earlier_runs import CONVERTED_FROM
from ._requests import host_requests

Snapshot = Mapping[str, Any]

_UNCOVERED = {"error": {"kind": MISSING_SLICE, "message": "no snapshot was taken with this host in its --limit"}}
# The cluster's data nests requests, probes and reads. A read is one observation, so it is never merged.
_LEVELS_ABOVE_A_READ = 3
_MUST_AGREE: Dict[str, Callable[[Upgrade], str]] = {
    "phase": lambda upgrade: upgrade.phase,
    "target": lambda upgrade: dotted(upgrade.target),
    "openshift-ansible build": lambda upgrade: dotted(upgrade.settings.build),
    "preflight_enable_repos": lambda upgrade: ",".join(sorted(upgrade.settings.enable_repos)) or "none",
    "preflight_disable_repos": lambda upgrade: ",".join(sorted(upgrade.settings.disable_repos)) or "none",
}


def merged(slices: Iterable[Tuple[str, Snapshot]]) -> Dict[str, Any]:
    """Join the slices, each of which comes with its file's name.

    Where two read the same thing, the later one counts.
    """
    pool = snapshots.AnswerPool()
    newest: Optional[Tuple[str, Snapshot]] = None
    masters: Dict[str, Optional[str]] = {}
    # Each slice repeats the whole inventory, so only the newest is kept whole.
    entries: Dict[str, Any] = {}
    parts: List[Tuple[str, Dict[str, Any], Any]] = []
    formats = set()
    for origin, snapshot in slices:
        with snapshots.refusing_damage(origin):
            _refuse_stranger(origin, snapshot, newest or (origin, snapshot), masters)
            masters.update((name, each) for name, each in snapshots.masters_of(snapshot).items() if each)
            by_host = {name: pool.share(answers) for name, answers in snapshot["hosts"].items()}
            entries.update((name, snapshot["inventory"]["hosts"].get(name, {})) for name in by_host)
        formats.add(snapshot.get(CONVERTED_FROM))
        parts.append((snapshot["taken_at"], by_host, snapshot["cluster"]))
        if newest is None or snapshot["taken_at"] >= newest[1]["taken_at"]:
            newest = origin, snapshot
    if newest is None:
        raise BadInput("preflight_snapshot names no file.")
    if len(formats) > 1:
        raise BadInput("The slices were taken by releases with different snapshot formats. Take the older ones again.")
    whole = dict(newest[1], inventory=_with_facts(newest[1]["inventory"], entries), hosts={}, cluster={})
    whole["controller"] = {name: value for name, value in whole["controller"].items() if name != "play"}
    for _taken_at, by_host, cluster in sorted(parts, key=lambda part: part[0]):
        whole["hosts"].update(by_host)
        whole["cluster"] = _joined(whole["cluster"], cluster, _LEVELS_ABOVE_A_READ)
    expected = host_requests(upgrade_of(whole), whole["inventory"]["hosts"])
    return dict(whole, hosts={name: whole["hosts"].get(name, _UNCOVERED) for name in expected})


def _with_facts(inventory: Snapshot, entries: Mapping[str, Any]) -> Dict[str, Any]:
    """Take each host's variables from its own slice, if they refer to its facts. Only that slice has their values."""
    hosts = dict(inventory["hosts"])
    for name in set(hosts).intersection(entries):
        if any(obstacle["kind"] == "not_probed" for obstacle in hosts[name].get("obstacles", {}).values()):
            hosts[name] = entries[name]
    return dict(inventory, hosts=hosts)


def _refuse_stranger(
    origin: str, snapshot: Snapshot, other: Tuple[str, Snapshot], masters: Mapping[str, Optional[str]]
) -> None:
    if snapshot.get("ad_hoc"):
        raise BadInput(f"{origin} is of an ad-hoc run, which knows one host. Slices come from a playbook.")
    other_machines = masters and not snapshots.same_cluster(masters, snapshots.masters_of(snapshot))
    if other_machines or _members(snapshot) != _members(other[1]):
        raise BadInput(f"{origin} is of another cluster, or another inventory, than {other[0]}.")
    ours, theirs = upgrade_of(snapshot), upgrade_of(other[1])
    for what, read in _MUST_AGREE.items():
        if read(ours) != read(theirs):
            raise BadInput(
                f"The slices differ in their {what}: {origin} has {read(ours)}, and {other[0]} has {read(theirs)}."
            )


def _members(snapshot: Snapshot) -> Dict[str, Any]:
    return {group: set(names) for group, names in snapshot["inventory"]["groups"].items() if names}


def _joined(earlier: Any, later: Any, levels: int) -> Any:
    if error_of(earlier) or error_of(later) or not (levels and isinstance(earlier, dict) and isinstance(later, dict)):
        return earlier if error_of(later) and earlier is not None and not error_of(earlier) else later
    return dict(earlier, **{key: _joined(earlier.get(key), value, levels - 1) for key, value in later.items()})
