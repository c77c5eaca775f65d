"""Holds each rule to what it declares. Undeclared, a variable would be silently unset, and a probe not run."""

import re

from plugins.plugin_utils.judge import _results
from plugins.plugin_utils.model._upgrade import Host
from plugins.plugin_utils.snapshot._variables import Variables
from plugins.plugin_utils.use_cases._allowed_variables import wanted_variables
from plugins.plugin_utils.use_cases._requests import probes_for_the_model

_WANTED = {kind: re.compile(pattern) for kind, pattern in wanted_variables().items()}
_judged = []  # The Upgrade that a rule is being applied to, if any.


def enforce(monkeypatch):
    """Returns the list that receives a complaint for each undeclared read."""
    complaints = []
    _note_calls(monkeypatch, Variables, "get", lambda _, *names, **__: [("values", name) for name in names])
    _note_calls(monkeypatch, Variables, "defines", lambda _, name: [("presence", name)])
    _note_calls(monkeypatch, Host, "answer", _probe_read)
    verdict = _results._verdict

    def watched_verdict(check, upgrade, name):
        _judged.append(upgrade)
        try:
            finding, noted = upgrade.questions.during(verdict, check, upgrade, name)
        finally:
            _judged.pop()
        complaints.extend(filter(None, (_complaint(check, *read) for read in noted if type(read) is tuple)))
        return finding

    monkeypatch.setattr(_results, "_verdict", watched_verdict)
    return complaints


def _probe_read(host, probe):
    always = probe == "platform" or probe in [each.name for each in probes_for_the_model(host)]
    return [] if always else [("probes", probe)]


def _note_calls(monkeypatch, owner, method, reads):
    original = getattr(owner, method)

    def noting(*arguments, **options):
        if _judged:
            asked = reads(*arguments, **options)
            _judged[-1].questions.asked.update(asked)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, method, noting)


def _complaint(check, kind, name):
    if kind == "probes":
        if name not in [probe.name for probe in check.probes]:
            return f"{check.id} reads the {name} probe. Add it to probes=[...] in the check's decorator."
    elif not (_WANTED["read"].match(name) or (kind == "presence" and _WANTED["noted"].match(name))):
        return f'{check.id} reads {name}. Add it to its file\'s READS = Reads({kind}=["{name}"]).'
    return None
