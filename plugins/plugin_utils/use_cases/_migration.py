# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Opens a stored snapshot, and converts one of an earlier format to today's. No other code knows their differences."""

import contextlib
import copy
import re
from typing import Any, Dict, Mapping, Sequence

from ..basics._finding import Undecided
from ..model._upgrade import upgrade_of
from ..model.images import _images as images
from ..model.inventory._digests import IDENTITY_PROVIDERS
from ..snapshot import _document as snapshots
from ..snapshot._answers import failed
from ..snapshot._earlier_runs import CONVERTED_FROM

Snapshot = Dict[str, Any]

_FACT_MARK = re.compile(r"<fact:(nodename|hostname|fqdn|address)>")
_ANY_MARK = re.compile(r"(?i)<fact\b")  # A filter may have altered it.
_NO_FACTS = "an earlier release took this snapshot, and did not evaluate its facts"
# Format 1 stored `true` for this variable whatever its value, and today a check reads the value.
_ONLY_NOTED = "openshift_hosted_metrics_deploy"


def loaded(document: Any, origin: str) -> Snapshot:
    """Check a stored snapshot, and return it in today's format. ``origin`` names it in a refusal."""
    snapshot = snapshots.opened(document, origin)
    taken_in = snapshot["schema"]
    if taken_in == snapshots.SCHEMA:
        return snapshot
    snapshot = copy.deepcopy(snapshot)  # A filter's input belongs to the playbook.
    with snapshots.refusing_damage(origin):
        for number in range(taken_in, snapshots.SCHEMA):
            _TO_THE_NEXT_FORMAT[number](snapshot)
    return {CONVERTED_FROM: taken_in, **snapshot, "schema": snapshots.SCHEMA}


def _from_format_1(snapshot: Snapshot) -> None:
    entries = snapshot["inventory"]["hosts"]
    for name, entry in entries.items():
        _fill_in_facts(entry, _answer(snapshot, name, "node_identity"))
        if _ONLY_NOTED in entry["variables"]:
            entry["variables"][_ONLY_NOTED] = None
        if IDENTITY_PROVIDERS in entry["variables"]:
            entry["variables"][IDENTITY_PROVIDERS].setdefault("providers", [])
    names = {name for entry in entries.values() for name in (*entry["variables"], *entry.get("unreadable", ()))}
    snapshot["inventory"].setdefault("defined_for_localhost", sorted(names))
    _mark_switched_repositories(snapshot)
    _convert_images(snapshot)


def _from_format_2(snapshot: Snapshot) -> None:
    """Give a field that format 3 adds a value here if a check of format 2 cannot do without it."""
    if "origins" in snapshot["inventory"]:
        _convert_origins(snapshot["inventory"])
    reads = snapshot["cluster"].get("api", {}).get("api", {})
    if "exhausted_budgets" in reads:
        reads["drain_obstacles"] = _convert_budgets(reads.pop("exhausted_budgets"), reads["nodes"])
    if "dead_webhooks" in reads.get("unmigratable_objects", ()):
        del reads["unmigratable_objects"]["dead_webhooks"]  # It does not say whether the masters call them.


_TO_THE_NEXT_FORMAT = {1: _from_format_1, 2: _from_format_2}


def _answer(snapshot: Snapshot, host: str, probe: str) -> Dict[str, Any]:
    answer = snapshot["hosts"].get(host, {}).get(probe)
    return answer if answer and not failed(answer) else {}


def _fill_in_facts(entry: Dict[str, Any], identity: Mapping[str, Any]) -> None:
    """Format 1 has a mark such as <fact:fqdn> where a variable refers to a fact."""
    variables = entry["variables"]
    for name in [name for name, value in variables.items() if isinstance(value, str) and _ANY_MARK.search(value)]:
        if identity:
            variables[name] = _FACT_MARK.sub(lambda mark: _fact(identity, mark.group(1)), variables[name])
        if _ANY_MARK.search(variables[name]):
            del variables[name]
            entry.setdefault("unreadable", {})[name] = _NO_FACTS
            entry.setdefault("obstacles", {})[name] = {"kind": "not_probed", "what": None, "cause": _NO_FACTS}


def _fact(identity: Mapping[str, Any], name: str) -> str:
    value = str(identity[{"fqdn": "fqdn", "address": "default_address"}.get(name, "hostname")] or "")
    return value.partition(".")[0] if name == "hostname" else value


def _mark_switched_repositories(snapshot: Snapshot) -> None:
    named = upgrade_of(snapshot).settings.enable_repos
    for host in snapshot["hosts"]:
        for repo in _answer(snapshot, host, "packages").get("repos", ()):
            if repo["id"] in named:
                repo["switched"] = True


def _convert_images(snapshot: Snapshot) -> None:
    """Format 1 asked the registries only as skopeo does, and filed their answers under a shorter fingerprint."""
    runs = {key: run for key, run in snapshot["cluster"].items() if key.startswith("images-")}
    snapshot["cluster"] = {key: run for key, run in snapshot["cluster"].items() if key not in runs}
    for run in runs.values():
        if "outcomes" in run.get("registry", ()):
            run["registry"]["for_installer"] = run["registry"]["outcomes"]
    upgrade = upgrade_of(snapshot)
    for host in [upgrade.host(name) for name in snapshot["hosts"] if _answer(snapshot, name, "local_images")]:
        local = _answer(snapshot, host.name, "local_images")
        lists: Dict[str, Any] = {name: [] for name in ("search", "insecure", "blocked", "mirrors")}
        local.update(asked_in_part=True, greetings={}, kubelets_logins=[], docker=lists)
        with contextlib.suppress(Undecided):  # The check meets the same obstacle, and reports it.
            old, new = f"images-{images.fingerprint(images.way_to_registries(host))}-", images.request_prefix(host)
            snapshot["cluster"].update((key.replace(old, new), run) for key, run in runs.items() if key.startswith(old))


def _convert_origins(inventory: Dict[str, Any]) -> None:
    """Format 2 lists every definition of a variable, the one that wins last. Format 3 has the hosts of each winner."""
    old, winners = inventory["origins"], {}
    for host, entry in inventory["hosts"].items() if old["unread"] else ():
        winners.update({(name, host): " or ".join(old["unread"][:3]) for name in entry["variables"]})
    for name, places in old["places"].items():
        for file, line, group, hosts, _is_editable in places:
            winners.update({(name, host): f"{file}:{line}" for host in old["groups"].get(group, hosts)})
    winners.update({(name, host): "-e" for name in old["extra"] for host in inventory["hosts"]})
    set_in: Dict[str, Any] = {}
    for (name, host), place in winners.items():
        set_in.setdefault(name, {}).setdefault(place, []).append(host)
    inventory["origins"] = dict({key: old[key] for key in ("root", "playbook_dir", "extra")}, set_in=set_in)


def _convert_budgets(budgets: Any, nodes: Sequence[Mapping[str, Any]]) -> Any:
    """Format 2 has only the budgets without room. One that it did not trace to its nodes may hold up any of them."""
    if failed(budgets):
        return budgets
    converted = []
    for each in budgets:
        is_lasting = each["nodes"] is not None and each["healthy_pods"] >= each["expected_pods"]
        names = [node["name"] for node in nodes] if each["nodes"] is None else each["nodes"]
        outlook = {"room": 0, "hope": int(not is_lasting), "fault": "tight" if is_lasting else None}
        converted.append(dict(outlook, name=f"{each['namespace']}/{each['name']}", nodes=dict.fromkeys(names, [1, 0])))
    return {"budgets": converted, "pods": {}}
