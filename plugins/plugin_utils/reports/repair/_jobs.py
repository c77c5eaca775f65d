# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Sorts a report's steps into jobs. A job is one kind of step for all the hosts that need it, and becomes one task."""

import collections
from typing import Any, Counter, Dict, Iterator, List, Mapping, NamedTuple, Tuple

from ....module_utils.repair._step import IN_INVENTORY, Step
from ...basics._finding import BLOCKING, WARN
from ...basics._steps import from_data
from ...judge._commands import PROPOSED, WARNING, repair_tag


class Job(NamedTuple):
    tags: List[str]
    why: str
    # WARNING or PROPOSED, if a tag must ask for the job. A job that fixes what blocks runs by default, and has "".
    asked_for_as: str
    disrupts: bool
    steps: Dict[str, Step]  # A cluster-wide step is listed under the master that takes it.

    @property
    def example(self) -> Step:
        return next(iter(self.steps.values()))

    @property
    def title(self) -> str:
        texts = {step.words() for step in self.steps.values()}
        return texts.pop() if len(texts) == 1 else self.example.title


def jobs_of(report: Mapping[str, Any], master: str) -> List[Job]:
    jobs: Dict[Tuple[Any, ...], Job] = {}
    for row in report["results"]:
        seen: Counter[Any] = collections.Counter()
        for asked_for_as, step in _steps_of(row):
            tag, disrupts = repair_tag(row["check"], asked_for_as), bool(row["remedy"]["disrupts"])
            seen[tag, type(step)] += 1
            job = Job([tag], row["summary"], asked_for_as, disrupts, {})
            jobs.setdefault((tag, disrupts, type(step), seen[tag, type(step)]), job).steps[row["host"] or master] = step
    shared: Dict[Tuple[Any, ...], Job] = {}
    for job in jobs.values():
        first = shared.setdefault((job.asked_for_as, job.disrupts, *job.steps.items()), job)
        first.tags.extend(set(job.tags) - set(first.tags))
    return sorted(shared.values(), key=lambda job: job.example.order)


def _steps_of(row: Mapping[str, Any]) -> Iterator[Tuple[str, Step]]:
    if row["status"] in BLOCKING + (WARN,) and row["remedy"]:
        for key, asked_for_as in (("steps", WARNING if row["status"] == WARN else ""), ("proposed", PROPOSED)):
            yield from ((asked_for_as, from_data(data)) for data in row["remedy"][key] if data["where"] != IN_INVENTORY)
