# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""After a phase, finds for each host this cluster's last passing run before it that covered the host.

If that run came after a failed attempt, the hosts' state is taken from the run before the first attempt.
"""

import itertools
import os
import re
from pathlib import Path
from typing import Any, Dict, Iterator, List, Mapping, Optional, Set, Tuple

from ..basics._errors import BadInput
from ..basics._phases import AFTER
from ..model import _scope as scope
from ..model._baseline import UPGRADED, traces_of_an_attempt
from ..model._upgrade import Upgrade, upgrade_of
from ..releases._versions import dotted
from ..snapshot import _document as snapshots
from . import _storage as storage
from ._baseline import digest
from ._report_folder import earlier_runs

_PRECEDED_BY = {"after_control_plane": ("control_plane", "upgrade"), "after_nodes": ("nodes", "upgrade")}
_HEADING = ("verdict", "phase", "target", "taken_at")
_HEADING_BYTES = 16384
_MOST_RUNS_TO_OPEN = 100
_MOST_ATTEMPTS = 10

Baseline = Dict[str, Any]


def default_baseline(upgrade: Upgrade, report_dir: Optional[str]) -> Optional[Baseline]:
    if upgrade.phase not in AFTER:
        return None
    baseline: Optional[Baseline] = None
    in_earlier_batches: Set[str] = set()
    attempts, is_whole = _Attempts(upgrade.phase), False
    for folder in itertools.islice(_newest_first(upgrade, report_dir), _MOST_RUNS_TO_OPEN):
        try:
            with snapshots.refusing_damage(str(folder)):
                snapshot = storage.read_snapshot(str(folder))
                run = upgrade_of(snapshot)
                if run.ad_hoc or not snapshots.same_cluster(*map(snapshots.masters_of, (snapshot, upgrade.snapshot))):
                    continue
                if run.phase == upgrade.phase:
                    in_earlier_batches |= scope.upgraded(run) if scope.label(run) and not baseline else set()
                    attempts.done |= bool(baseline)  # That run has confirmed what the attempts before it left.
                    continue
                older = digest(snapshot, storage.read_json(folder / "report.json"), upgrade.phase)
                preceded_an_attempt = attempts.followed(run)
        except BadInput:
            continue  # The user did not name this run, so its damage is no reason to stop.
        baseline = older if baseline is None else baseline if is_whole else _filled_in(baseline, older)
        baseline = _as_before(baseline, older) if preceded_an_attempt else baseline
        is_whole = is_whole or (older["complete"] and _covers(baseline, upgrade))
        if is_whole and attempts.done:
            break
    hosts = baseline["state"]["hosts"] if baseline else {}
    for name in in_earlier_batches.intersection(hosts):
        hosts[name]["upgraded"] = True
    return baseline


class _Attempts:
    """Takes the runs before a phase, newest first, and tells which of them an attempt at the upgrade followed."""

    def __init__(self, phase: str) -> None:
        self.done = False  # No older run can show more of the state before the first attempt.
        self._of_masters = phase == "after_control_plane"
        self._newer: Optional[Upgrade] = None
        self._left = _MOST_ATTEMPTS

    def followed(self, run: Upgrade) -> bool:
        if self.done:
            return False
        newer, self._newer = self._newer, run
        self._left -= 1
        self.done = not (self._left and self._traces(run, run))
        if newer is None:
            return False
        traces = {trace for _host, trace in self._traces(newer, run) - self._traces(run, newer)}
        # If the site gates its upgrade, the runs show when an attempt began. A cordon from before then is the site's
        # own.
        if newer.starts_installer and not run.starts_installer:
            return UPGRADED in traces
        return bool(traces)

    def _traces(self, run: Upgrade, other: Upgrade) -> Set[Tuple[str, str]]:
        """Return the signs of an attempt on those of the phase's hosts that both runs have probed."""
        hosts = [host for host in run.hosts("masters", "nodes") if host.is_in("masters") == self._of_masters]
        return traces_of_an_attempt(run, [host for host in hosts if host.probed and other.host(host.name).probed])


def _as_before(baseline: Baseline, older: Baseline) -> Baseline:
    """Return the older run's state, except for the version to reach and the software of an earlier batch's hosts."""
    new, old = baseline["state"], older["state"]
    hosts = dict(new["hosts"])
    for name, before in old["hosts"].items():
        taken = {"node", "lifted"} if before["upgraded"] else {"node", "lifted", "software"}
        taken |= {"settings", "expired"}
        hosts[name] = dict(hosts.get(name, before), **{key: before[key] for key in taken.intersection(before)})
    state = {**new, **old, "version": new["version"], "nodes": {**new["nodes"], **old["nodes"]}, "hosts": hosts}
    return dict(baseline, state=state)


def _covers(baseline: Baseline, upgrade: Upgrade) -> bool:
    return all(host.name in baseline["state"]["hosts"] for host in upgrade.hosts("masters", "nodes"))


def _filled_in(newer: Baseline, older: Baseline) -> Baseline:
    """Complete the newer runs' state with what only the older run read."""
    new, old = newer["state"], older["state"]
    unseen = set(old["hosts"]) - set(new["hosts"])
    hosts = {
        name: {**old["hosts"].get(name, {}), **new["hosts"].get(name, {})} for name in {**old["hosts"], **new["hosts"]}
    }
    # A run under --limit reads every Node, and may have been started in the middle of another batch.
    of_unseen = {old["hosts"][name].get("node") for name in unseen}
    nodes = {**old["nodes"], **{name: node for name, node in new["nodes"].items() if name not in of_unseen}}
    state = {**old, **new, "version": new["version"] or old["version"], "nodes": nodes, "hosts": hosts}
    return dict(
        newer, state=state, findings=newer["findings"] + [row for row in older["findings"] if row["host"] in unseen]
    )


def _newest_first(upgrade: Upgrade, report_dir: Optional[str]) -> List[Path]:
    """List the passing runs for this target that came before this phase, or after one batch of it."""
    runs = []
    for folder in dict.fromkeys(_folders(report_dir)):
        heading = _heading(folder / "report.json")
        of_the_phase = heading.get("phase") in (*_PRECEDED_BY[upgrade.phase], upgrade.phase)
        if of_the_phase and heading["verdict"] == "pass" and heading["target"] == dotted(upgrade.target):
            runs.append((heading["taken_at"], (folder / "report.json").stat().st_mtime_ns, folder))
    return [folder for _taken_at, _written, folder in sorted(runs, reverse=True)]


def _folders(report_dir: Optional[str]) -> Iterator[Path]:
    """List where runs may be: the default folders, preflight_report_dir, its siblings, and each one's earlier/."""
    own = Path(os.path.abspath(str(storage.path_of(report_dir)))) if report_dir else None
    for parent in [storage.path_of(storage.RUNS)] + ([own.parent] if own else []):
        for folder in parent.glob("*"):
            try:
                yield from [folder, *earlier_runs(folder)]
            except OSError:
                continue


def _heading(path: Path) -> Mapping[str, str]:
    """Read the first fields of a report. Return none for another user's file, as may be found in /tmp."""
    try:
        if not path.is_file() or path.stat().st_uid != os.getuid():
            return {}
        # Parsing a year of nightly reports would take minutes, and the needed fields are at the start of each file.
        with path.open("rb") as stream:
            fields = dict(re.findall(r'(?m)^ "(\w+)": "([^"]*)"', stream.read(_HEADING_BYTES).decode("latin-1")))
        report = fields if set(_HEADING) <= set(fields) else storage.read_json(path)
        return {name: str(report[name]) for name in _HEADING}
    except (OSError, BadInput, LookupError, TypeError):
        return {}
