"""A repair of steps that a test chooses, whatever the rules would find."""

from plugins.plugin_utils.basics._finding import FAIL, Finding, Fix
from plugins.plugin_utils.judge import _report
from plugins.plugin_utils.judge._results import Result
from plugins.plugin_utils.rules._check import Check
from plugins.plugin_utils.use_cases._repair import repair_files


def finding(check, host, *steps, status=FAIL, summary="It is wrong.", **fix):
    return Result(Check(check, None, ""), host, Finding(status, summary, fix=Fix("Mend it.", steps=steps, **fix)))


def repair_of(monkeypatch, snapshot, *findings):
    """The report, and the repair's files by name."""
    with monkeypatch.context() as patch:
        patch.setattr(_report, "apply_rules", lambda upgrade: list(findings))
        report = _report.judge(snapshot)
    return report, repair_files(snapshot, report)
