# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The report's counts in words, which are the same on the terminal, on the page and in JUnit."""

from typing import Any, Dict, Mapping

from ..basics._finding import FAIL, PASS, SKIPPED, UNKNOWN, WAIVED, WARN
from ..basics._words import count
from ..judge._counts import IN_PART

_OUTCOMES = {
    FAIL: "failed",
    UNKNOWN: "unknown",
    WARN: "warned",
    WAIVED: "waived",
    IN_PART: "passed in part",
    PASS: "passed",
    SKIPPED: "skipped",
}
_SINCE_BASELINE = {
    "new": "new",
    "fixed": "fixed",
    "unchanged": "unchanged",
    "waived": "now waived",
    "not_checked": "not checked this time",
}


def outcomes_in_words(counts: Mapping[str, int]) -> Dict[str, str]:
    return {status: f"{counts[status]} {words}" for status, words in _OUTCOMES.items() if counts.get(status)}


def tally(report: Mapping[str, Any]) -> str:
    counts = report["counts"]
    return f"{count(sum(counts.values()), 'check')}: {', '.join(outcomes_in_words(counts).values()) or 'none ran'}."


def tally_since_baseline(report: Mapping[str, Any]) -> str:
    counts = report["diff_counts"]
    shown = [kind for kind in _SINCE_BASELINE if counts[kind] or kind in ("new", "fixed", "unchanged")]
    return ", ".join(f"{counts[kind]} {_SINCE_BASELINE[kind]}" for kind in shown)
