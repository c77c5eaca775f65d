# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Sorts a report's steps into jobs. A job is one step for all the hosts that need it, and becomes one play."""

import collections
from typing import Any, Counter, Dict, Iterator, List, Mapping, NamedTuple, Tuple

from ...basics import _steps as steps
from ...basics._finding import BLOCKING, WARN
from ...basics._step_words import IN_INVENTORY, from_data

# Each needs those before it: a package its repository, and a service its package and its files.
_ORDER = (
    steps.SetMode,
    steps.WriteFile,
    steps.CopyFile,
    steps.ReplaceText,
    steps.SetJsonKey,
    steps.SetSelinuxType,
    steps.SwitchRepository,
    steps.InstallPackage,
    steps.SwitchExcluder,
    steps.UnmaskService,
    steps.SetHostname,
    steps.StartService,
    steps.RestartService,
    steps.RefreshFacts,
    steps.CreateObject,
    steps.PatchObject,
)


class Job(NamedTuple):
    checks: List[str]
    why: str
    is_warning: bool
    disrupts: str
    steps: Dict[str, List[Any]]  # By host. Only a master has several, for the API.

    @property
    def example(self) -> Any:
        return next(iter(self.steps.values()))[0]


def jobs_of(report: Mapping[str, Any], master: str) -> List[Job]:
    jobs: Dict[Tuple[Any, ...], Job] = {}
    for row in report["results"]:
        for key, host, step in _steps_of(row, master):
            job = Job([row["check"]], row["summary"], row["status"] == WARN, row["remedy"]["disrupts"] or "", {})
            jobs.setdefault(key, job).steps.setdefault(host, []).append(step)
    shared: Dict[str, Job] = {}
    for job in jobs.values():
        first = shared.setdefault(repr((job.is_warning, job.disrupts, job.steps)), job)
        first.checks.extend(set(job.checks) - set(first.checks))
    return sorted(shared.values(), key=lambda job: (bool(job.disrupts), _ORDER.index(type(job.example))))


def _steps_of(row: Mapping[str, Any], master: str) -> Iterator[Tuple[Tuple[Any, ...], str, Any]]:
    """With what the steps of one job have in common. Hosts may differ in the values of their steps."""
    if row["status"] not in BLOCKING + (WARN,) or not row["remedy"]:
        return
    seen: Counter[Any] = collections.Counter()
    for step in (from_data(data) for data in row["remedy"]["steps"] if data["where"] != IN_INVENTORY):
        form, in_api = _form(step), isinstance(step, steps.IN_API)
        seen[form] += not in_api
        key = (row["check"], row["status"] == WARN, bool(row["remedy"]["disrupts"]), form, seen[form])
        yield key, master if in_api else row["host"], step


def _form(step: Any) -> Tuple[Any, ...]:
    """The fields that decide which tasks a step takes."""
    switches = [getattr(step, name, None) for name in ("manager", "enabled", "excluding", "latest", "private")]
    return (type(step), *switches, *(getattr(step, name, "") is None for name in ("path", "key", "value")))
