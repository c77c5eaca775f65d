# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs the plan playbook: works out what to read for every hop to the target, and writes the plan's files."""

import contextlib
import json
from typing import Any, Dict, Iterable, List, Mapping, Optional

from ..basics._errors import BadInput
from ..model._upgrade import GROUPS, NEW_GROUPS, Host, Upgrade, upgrade_of
from ..model.images._images import fingerprint
from ..plan._document import plan_of
from ..plan._editing import without
from ..plan._hops import possible_hops
from ..plan._repositories import usual_repositories
from ..plan._stages import for_hop, stages_of
from ..releases._versions import numbers, release_of
from ..reports import _html, _markdown, _plan_mirror, _plan_outline, _plan_screen
from ..snapshot._document import compact
from ..snapshot._settings import refuse_unknown_options
from . import _report_folder as report_folder
from . import _requests as requests
from . import _storage as storage

# The plan playbook passes this as its phase. As a key, it marks a snapshot that was read for every hop.
PLAN = "plan"

_NEEDS_THE_HOSTS = ("enable_repos", "disable_repos")

Snapshot = Mapping[str, Any]


def _refuse_beyond_3(settings: Mapping[str, Any]) -> None:
    target = release_of(settings.get("target")) or numbers(settings.get("target"))
    if target[:1] > (3,):
        raise BadInput(
            f"preflight_target is {settings['target']}, and no upgrade leads from OpenShift 3 to 4: install a new "
            "cluster, and move the applications. The last release that a plan can reach is 3.11."
        )


def opened(snapshot: Snapshot) -> Dict[str, Any]:
    """Prepare the empty snapshot of a live plan. The hosts' release is not known yet, so every repository is read."""
    _refuse_beyond_3(snapshot["settings"])
    upgrade = upgrade_of(dict(snapshot, settings=dict(snapshot["settings"], phase="upgrade")))
    usual = [repo for hop in possible_hops(upgrade) for repo in usual_repositories(upgrade, hop)]
    repos = list(dict.fromkeys([*upgrade.settings.enable_repos, *usual]))
    return dict(snapshot, settings=dict(upgrade.settings.given, enable_repos=repos), **{PLAN: True})


def host_requests(upgrade: Upgrade, in_play: Iterable[str]) -> Dict[str, requests.Request]:
    """Merge every hop's requests.

    Hosts with the same groups and variables share the work, as there may be nine hops.
    """
    firsts: Dict[str, str] = {}
    like = {name: firsts.setdefault(_kind_of(upgrade.host(name)), name) for name in in_play}
    merged: Dict[str, requests.Request] = {}
    for hop in possible_hops(upgrade):
        requests.merge(merged, requests.host_requests(for_hop(upgrade.snapshot, hop, "upgrade"), firsts.values()))
    return {name: merged[first] for name, first in like.items() if first in merged}


def _kind_of(host: Host) -> str:
    # A custom check may name its hosts.
    is_singular = host is host.upgrade.first_master or "custom_checks" in host.upgrade.settings.given
    groups = [group for group in GROUPS + NEW_GROUPS if host.is_in(group)]
    return json.dumps([is_singular and host.name, groups, host.inventory], sort_keys=True)


def delegated_requests(upgrade: Upgrade) -> List[requests.Request]:
    merged: Dict[str, requests.Request] = {}
    for gate in (gate for stage in stages_of(upgrade) for gate in stage.gates):
        for request in requests.delegated_requests(gate):
            requests.merge(merged.setdefault(_asker(request), {}), request)
    return [dict(request, key=_key(asker, request)) for asker, request in merged.items()]


def _asker(request: requests.Request) -> str:
    """Name the group of hosts that makes a request.

    Hosts with the same view of the registries ask once for all hops.
    """
    return str(request["key"].rpartition("-")[0] if "registry" in request["probes"] else request["key"])


def _key(asker: str, request: requests.Request) -> str:
    return f"{asker}-{fingerprint(request['probes'])}" if "registry" in request["probes"] else asker


def from_snapshot(
    snapshot: Snapshot, settings: Mapping[str, Any], report_dir: Optional[str], installation: Mapping[str, Any]
) -> Dict[str, Any]:
    """Plan from a saved snapshot. The commands are for this installation, whichever took the snapshot."""
    refuse_unknown_options(settings)
    _refuse_beyond_3(settings)
    for name in set(settings).intersection(_NEEDS_THE_HOSTS):
        raise BadInput(f"preflight_{name} needs the hosts' repositories read again. Plan from the cluster.")
    if snapshot.get("ad_hoc"):
        raise BadInput("The snapshot is of an ad-hoc run, which knows one host. Give that of a playbook.")
    taken_for = upgrade_of(snapshot)
    changed = dict(snapshot, settings={**without(snapshot["settings"], "checks"), **settings, "phase": "upgrade"})
    changed["controller"] = dict(snapshot["controller"], **installation)
    covers = upgrade_of(changed).target <= taken_for.target and not taken_for.settings.checks
    return conclude(changed if covers else without(changed, PLAN), snapshot, report_dir)


def conclude(snapshot: Snapshot, as_taken: Snapshot, report_dir: Optional[str]) -> Dict[str, Any]:
    today = upgrade_of(snapshot)
    plan = plan_of(today, PLAN in snapshot)
    parts = _plan_outline.outline(plan)
    files = {
        "plan.json": storage.as_json(plan),
        "plan.md": _markdown.render(parts),
        "plan.html": _html.render_outline(_plan_outline.title(plan), parts),
        **_plan_mirror.render(plan),
    }
    try:
        folder = report_folder.store(report_dir, {"snapshot.json": storage.as_json(compact(as_taken)), **files})
        for name in storage.REPORTS:  # These say that the run has not finished.
            with contextlib.suppress(FileNotFoundError):
                (folder / name).unlink()
    except OSError as error:
        raise BadInput(f"The plan cannot be written to {report_dir or storage.RUNS}: {error.strerror}.") from None
    lines = _plan_screen.render(plan, storage.for_display(folder / "plan.md"))
    summary = {"verdict": "planned", "headline": lines[0], "report_dir": storage.as_text(folder)}
    return {"lines": lines, "summary": summary, "message": "A plan passes no gate."}
