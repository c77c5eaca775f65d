# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The reports of a run that reached no verdict. None of them is green."""

import html
import json
from typing import Dict
from xml.sax.saxutils import quoteattr

from ..judge._report import SCHEMA
from ._terminal import printable

_JUNIT = """\
<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="PRE-FLIGHT STOPPED" tests="1" failures="0" errors="1" skipped="0">
<testsuite name="preflight" tests="1" failures="0" errors="1" skipped="0">
<testcase classname="preflight" name="the run"><error type="stopped" message={reason}/></testcase>
</testsuite>
</testsuites>
"""
_PAGE = """\
<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>Pre-flight stopped</title>
<h1>Pre-flight stopped</h1><p>{reason}</p><p>The run of {time} has no verdict.</p></html>
"""


def render(reason: str, time: str) -> Dict[str, str]:
    """Each file's text, by its name."""
    reason = printable(reason)
    report = {"schema": SCHEMA, "verdict": "blocked", "stopped": reason, "taken_at": time, "complete": False}
    return {
        "report.json": json.dumps(dict(report, results=[]), indent=1) + "\n",
        "junit.xml": _JUNIT.format(reason=quoteattr(reason)),
        "report.html": _PAGE.format(reason=html.escape(reason), time=time),
    }
