# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds the facts that have changed since the baseline."""

from typing import Any, Dict, Iterable, Iterator, List, Mapping, NamedTuple, Optional, Tuple

from ..basics._phases import AFTER
from ..basics._words import hosts_in_brief
from ..model._scope import LABEL
from ..model._upgrade import Upgrade
from ..snapshot._host_table import Table, values_of
from ..snapshot._settings import VERSION_VARIABLES
from ._facts import MACHINE_ID, facts_of

Facts = Mapping[str, Any]

_NOT_KNOWN = ""  # This replaces the digest of a variable that a task has set, or that cannot be read.
_LONGEST_VALUE = 200
_OTHER_KEY = "The baseline's variables were digested with another key. Give both runs the same preflight_digest_key."
# A snapshot without digests may lack a variable only because it did not read it. Every snapshot has read these.
_ALWAYS_RECORDED = (
    *VERSION_VARIABLES,
    "openshift_rolling_restart_mode",
    "oreg_url",
    "docker_upgrade",
    "docker_version",
)


class Change(NamedTuple):
    kind: str
    name: str
    change: str
    before: Optional[str]
    after: Optional[str]


class Comparison(NamedTuple):
    changes: List[Dict[str, Any]]
    every_variable: bool  # False where only the variables that the checks read could be compared.
    doubt: str = ""  # Why a real change might not be listed.


def compare_facts(upgrade: Upgrade) -> Optional[Comparison]:
    baseline = upgrade.snapshot.get("baseline")
    if not baseline or upgrade.ad_hoc:
        return None
    if "facts" not in baseline:
        return Comparison([], every_variable=False)
    try:
        return _compared(upgrade, baseline["facts"], facts_of(upgrade))
    except (LookupError, TypeError, AttributeError, ValueError):
        return Comparison([], every_variable=False, doubt="The baseline, or an answer of this run, is damaged.")


def _compared(upgrade: Upgrade, before: Facts, now: Facts) -> Comparison:
    keys = [facts["digests"] and facts["digests"]["key_id"] for facts in (before, now)]
    found = [*_of_the_run(before, now), *_of_hosts(before["host"], now["host"])]
    if upgrade.phase not in AFTER:  # After a phase, the upgrade itself has changed these.
        found += [*_of_table("version", before, now), *_of_table("repository", before, now)]
    found += [each for each in _of_variables(before, now) if not _is_a_batch(upgrade, each[0])]
    doubt = _OTHER_KEY if all(keys) and keys[0] != keys[1] else ""
    return Comparison(_grouped(found, len(now["host"]["hosts"])), all(keys) and not doubt, doubt)


def in_words(change: Mapping[str, Any]) -> str:
    where = " on " + hosts_in_brief(change["hosts"]) if change["hosts"] else ""
    name, before, after = change["name"], change["before"], change["after"]
    if change["kind"] == "repository":
        return f"the repository {name} was {'enabled' if after else 'disabled or removed'}{where}"
    if change["kind"] == "host" and change["change"] != "changed":
        return f"{hosts_in_brief(change['hosts'])} {'joined' if after else 'left'} the inventory ({after or before})"
    if change["change"] != "changed":
        value = after if before is None else before
        return f"{name}{'' if value is None else '=' + value} was {change['change']}{where}"
    return f"{name} changed{where}" if before is None or after is None else f"{name}{where}: {before} -> {after}"


Found = Iterator[Tuple[Change, Optional[str]]]


def _change(kind: str, name: str, before: Optional[str], after: Optional[str]) -> Change:
    return Change(kind, name, "added" if before is None else "removed" if after is None else "changed", before, after)


def _of_the_run(before: Facts, now: Facts) -> Found:
    for kind, name in (("target", "the target"), ("installer", "openshift-ansible")):
        if before[kind] != now[kind]:
            yield _change(kind, name, before[kind] or "unknown", now[kind] or "unknown"), None


def _of_hosts(before: Table, now: Table) -> Found:
    for host in {**before["hosts"], **now["hosts"]}:
        old, new = (values_of(table, host) if host in table["hosts"] else {} for table in (before, now))
        if old.get("groups") != new.get("groups"):
            yield _change("host", "groups", old.get("groups"), new.get("groups")), host
        if MACHINE_ID in old and MACHINE_ID in new and old[MACHINE_ID] != new[MACHINE_ID]:
            yield Change("host", "the machine", "changed", None, None), host


def _of_table(kind: str, before: Facts, now: Facts) -> Found:
    for host in [host for host in now[kind]["hosts"] if host in before[kind]["hosts"]]:
        old, new = values_of(before[kind], host), values_of(now[kind], host)
        for name in _differing(old, new):
            yield _change(kind, name, old.get(name), new.get(name)), host


def _differing(old: Mapping[str, str], new: Mapping[str, str]) -> List[str]:
    return sorted({name for name, _value in old.items() ^ new.items()})


def _of_variables(before: Facts, now: Facts) -> Found:
    digests = [before["digests"], now["digests"]]
    for host in [host for host in now["variable"]["hosts"] if host in before["variable"]["hosts"]]:
        old, new = values_of(before["variable"], host), values_of(now["variable"], host)
        moved = {
            name: _change("variable", name, old.get(name), new.get(name)).change
            for name in _differing(old, new)
            if (name in old and name in new) or (name in _ALWAYS_RECORDED and not all(digests))
        }
        if all(digests):
            same_key = digests[0]["key_id"] == digests[1]["key_id"]
            moved = _by_digest(values_of(digests[0], host), values_of(digests[1], host), same_key, moved)
        for name, how in sorted(moved.items()):
            # If the two values look the same, the change is in a login that was removed.
            shown = (None, None) if old.get(name) == new.get(name) else (old.get(name), new.get(name))
            yield Change("variable", name, how, *(value and value[:_LONGEST_VALUE] for value in shown)), host


def _by_digest(old: Mapping[str, str], new: Mapping[str, str], same_key: bool, seen: Dict[str, str]) -> Dict[str, str]:
    moved = dict(seen)
    for name in _differing(old, new):
        if name not in old or name not in new:
            moved[name] = "added" if name in new else "removed"
        elif same_key:
            moved[name] = "changed"
    return {name: how for name, how in moved.items() if _NOT_KNOWN not in (old.get(name), new.get(name))}


def _is_a_batch(upgrade: Upgrade, change: Change) -> bool:
    """Whether the change only adds a node label, which selects some of the nodes that the baseline approved."""
    return change.name == LABEL and (change.change == "added" or upgrade.phase in AFTER)


def _grouped(found: Iterable[Tuple[Change, Optional[str]]], host_count: int) -> List[Dict[str, Any]]:
    hosts: Dict[Change, List[str]] = {}
    for change, host in found:
        hosts.setdefault(change, []).extend([host] if host else [])
    return [
        dict(change._asdict(), hosts=[] if len(names) == host_count and change.kind != "host" else names)
        for change, names in hosts.items()
    ]
