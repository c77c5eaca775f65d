# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a run says of the cluster's state, whatever its verdict: before against after, and the first expiry."""

from typing import Any, List, Mapping, Optional

from ..basics._words import count

_TOTALS = {"pods": "ready pods", "services": "services", "routes": "routes", "claims": "bound claims"}
_MOST_PROJECTS, _MOST_OF_A_PROJECT = 5, 3


def before_and_after_lines(comparison: Optional[Mapping[str, Any]]) -> List[str]:
    if not comparison:
        return []
    before, now = comparison["totals"]["before"], comparison["totals"]["now"]
    sums = ", ".join(f"{words} {before[key]} -> {now[key]}" for key, words in _TOTALS.items())
    waited = f" Waited {comparison['waited_seconds']:.0f} s." if comparison["waited_seconds"] else ""
    lines = [f"Before and after: {sums}.{waited}"]
    projects = comparison["projects"]
    for project in projects[:_MOST_PROJECTS]:
        changes = project["changes"]
        lines += [f"  {project['project']}", *map(_change, changes[:_MOST_OF_A_PROJECT])]
        lines += [f"    ... and {len(changes) - _MOST_OF_A_PROJECT} more."] * (len(changes) > _MOST_OF_A_PROJECT)
    more = len(projects) - _MOST_PROJECTS
    return lines + [f"  ... and {count(more, 'more project')} in the report."] * (more > 0)


def _change(change: Mapping[str, Any]) -> str:
    before = "new" if change["before"] is None else change["before"]
    cause = "a rollout is under way" if change["change"] == "rolling_out" else change["cause"]
    return f"    {change['item'].partition('/')[2]}  {before} -> {change['now']} of {change['wanted']}: {cause}"


def first_expiry_in_words(first: Optional[Mapping[str, Any]]) -> str:
    if not first:
        return ""
    days = first["days_left"]
    when = f"in {count(days, 'day')}" if days >= 0 else "and has expired"
    where = f" on {first['host']}" if first["host"] else ""
    return f"The first certificate to expire is {first['certificate']}{where}, on {first['expires'][:10]}, {when}."
