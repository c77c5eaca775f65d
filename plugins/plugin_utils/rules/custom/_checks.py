# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns preflight_custom_checks into checks like any other."""

import functools
import json
import re
from shlex import quote
from typing import Any, Dict, List, Mapping, Sequence

from ...basics._by_hand import HOST, MASTER, Command
from ...basics._errors import BadInput
from ...basics._finding import FAIL, UNKNOWN, WARN, Finding, Fix, passed, skipped
from ...basics._phases import BEFORE_UPGRADE, PHASES, Phase
from ...model._upgrade import GROUPS, NEW_GROUPS, Host
from ...model.inventory._patterns import hosts_named
from ...snapshot._settings import Settings, entries, nearest, words
from .._check import Check, Concern
from . import _lookups as lookups
from . import _view as view
from ._jmespath import EVERYTHING, Expression, ExpressionError

_LOOKUPS = (*lookups.OF_A_HOST, *lookups.OF_THE_CLUSTER)
_REQUIRED = ("id", "assert", "message")
_OPTIONAL = ("hosts", "severity", "remedy", "commands", "disrupts", "phases", *_LOOKUPS)
_LONGEST_VALUE = 200

Fields = Mapping[str, view.Field[Any]]
_SITES_OWN = "It is a rule of this site, whose commands the repair never runs."


def custom_checks(settings: Settings) -> List[Check]:
    checks: Dict[str, Check] = {}
    for owner, entry in entries(settings.given, "custom_checks", _REQUIRED, _OPTIONAL):
        match = re.fullmatch(r"(?:custom\.)?([a-z0-9_-]+)", str(entry["id"]).strip().lower())
        if not match:
            raise BadInput(f"{owner} has the id {entry['id']}. Use letters, digits, _ and -.")
        check_id = "custom." + match.group(1)
        if check_id in checks:
            raise BadInput(f"{owner} repeats the id {check_id}.")
        checks[check_id] = _check(check_id, entry)
    return list(checks.values())


def _check(check_id: str, entry: Mapping[str, Any]) -> Check:
    text = " ".join(str(entry["assert"]).strip().splitlines())
    try:
        expression = Expression(text)
    except ExpressionError as error:
        raise BadInput(f"The assertion of {check_id} is not valid JMESPath: {error}.") from None
    fields = _fields(check_id, entry, expression)
    return Check(
        check_id,
        functools.partial(_rule, expression, fields, _failure(check_id, entry)),
        "The site's own rule: " + text,
        concerns=_concern(check_id, entry["hosts"]) if "hosts" in entry else None,
        phases=_phases(check_id, entry),
        probes=[probe for field in fields.values() for probe in field.probes],
        delegated=[read for field in fields.values() for read in field.delegated],
        any_host=True,  # The site has said which hosts matter.
    )


def _fields(check_id: str, entry: Mapping[str, Any], expression: Expression) -> Fields:
    """Return the fields that the assertion reads, and refuse unknown ones.

    JMESPath would read a misspelt field as null, and the assertion might pass.
    """
    of_the_cluster = dict(view.OF_THE_CLUSTER, **_looked_up(check_id, entry, lookups.OF_THE_CLUSTER))
    of_a_host = {name: view.through_a_host(field) for name, field in of_the_cluster.items()}
    of_a_host.update(view.OF_A_HOST, **_looked_up(check_id, entry, lookups.OF_A_HOST))
    offered: Fields = of_a_host if "hosts" in entry else of_the_cluster
    # JMESPath reads a bare null as a missing field, whose value happens to be null.
    for name in sorted(expression.fields - set(offered) - {EVERYTHING, "null"}):
        if name in _LOOKUPS and name not in of_a_host:
            hint = f" List the {'rpms' if name == 'packages' else name} to look up under {name}."
        elif name in of_a_host:
            hint = " It is a host's field, so give the check hosts."
        else:
            hint = nearest(name, offered) + " Text goes in 'single quotes', and true or a number in `backticks`."
        raise BadInput(f"The assertion of {check_id} reads {name}, which is not a field here.{hint}")
    return {name: field for name, field in offered.items() if expression.fields & {name, EVERYTHING}}


def _looked_up(check_id: str, entry: Mapping[str, Any], kinds: Mapping[str, lookups.Lookup]) -> Fields:
    return {key: lookup(check_id, entry[key]) for key, lookup in kinds.items() if entry.get(key)}


def _failure(check_id: str, entry: Mapping[str, Any]) -> Finding:
    severity = str(entry.get("severity", FAIL)).strip().lower()
    if severity not in (FAIL, WARN):
        raise BadInput(f"The severity of {check_id} is {severity}. Give fail or warn.")
    given = entry.get("commands", [])
    commands = given if isinstance(given, list) else [given]
    texts = [entry["message"], entry.get("remedy", ""), entry.get("disrupts", "")]
    if not all(isinstance(text, str) for text in texts + commands):
        raise BadInput(f"The message, remedy, disrupts and commands of {check_id} must be text.")
    message, remedy, disrupts = (" ".join(text.split()) for text in texts)
    where = HOST if "hosts" in entry else MASTER
    script = [Command(where, _as_one_step(command.strip())) for command in commands]
    fix = Fix(remedy or "Ask the owner of this rule.", by_hand=_SITES_OWN, commands=script, disrupts=disrupts)
    return Finding(severity, message, breaks="A rule of this site.", fix=fix)


def _as_one_step(command: str) -> str:
    """Wrap a command, because commands are joined with && and their braces must be inside quotes."""
    return "sh -c " + quote(command) if re.search(r"[{;&|#\n]", command) else command


def _phases(check_id: str, entry: Mapping[str, Any]) -> Sequence[Phase]:
    phases = words("custom_checks: phases", entry.get("phases")) or BEFORE_UPGRADE
    for phase in [phase for phase in phases if phase not in PHASES]:
        raise BadInput(f"{check_id} names {phase}, which is not a phase.{nearest(phase, PHASES)}")
    # before_upgrade stands for both phases, so it runs the checks of either.
    either = set(phases) & set(BEFORE_UPGRADE)
    return [phase for phase in PHASES if phase in phases or (phase == "upgrade" and either)]


def _concern(check_id: str, patterns: Any) -> Concern:
    def concerns(upgrade: Any) -> List[Host]:
        names = hosts_named(upgrade, patterns, check_id)
        # topology.reachable reports these hosts if they are down.
        groups = ("masters",) + NEW_GROUPS[:2] if upgrade.phase == "scaleup" else GROUPS
        return [host for host in upgrade.hosts(*groups) if host.name in names]

    return concerns


def _rule(expression: Expression, fields: Fields, failure: Finding, subject: Any) -> Finding:
    if isinstance(subject, Host) and subject.answers is None:
        return skipped("Outside this run's hosts.")
    document = {name: field.read(subject) for name, field in fields.items()}
    try:
        answer = expression.search(document)
    except ExpressionError as error:
        return _undecided(f"The assertion cannot be evaluated: {error}.")
    if answer is True:
        return passed("The assertion holds.")
    if answer is False:
        return failure._replace(evidence={name: _in_brief(value) for name, value in document.items()})
    return _undecided(f"The assertion gave {_in_brief(answer)}, which is neither true nor false.")


def _undecided(summary: str) -> Finding:
    fix = Fix("Correct the assertion in preflight_custom_checks.")
    return Finding(UNKNOWN, summary, breaks="Not known: the check could not run.", fix=fix)


def _in_brief(value: Any) -> str:
    """Return the start of a value as JSON. It encodes no more than that, as each of 2,000 hosts may see all Nodes."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(value):
        text += piece
        if len(text) > _LONGEST_VALUE:
            return text[:_LONGEST_VALUE] + "..."
    return text
