# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""From a log's text to its last run, and to the stops in it. A whole log is read strictly, and a paste leniently."""

import itertools
import re
from typing import Callable, Iterable, List, NamedTuple, Optional, Sequence

from ..logs import _lines as lines
from ..logs import _pastes as pastes
from ..logs._message import Message, message_of, plain_message
from ..logs._run import Failure, Run
from ..logs._runs import Log, read_runs
from ..logs._summary import summarised
from ..upstream._map import causes_shown
from ..upstream._progress import marks_progress

# log_path also records this collection's runs, the one that is reading the log among them.
OWN_PLAY = re.compile(r"Pre-flight checks|Checks after|The gate|Judge a |Diagnose|Explain|Plan |Repair|Undo")
_LONGEST_PASTE = 1 << 17
_MESSAGES_A_STOP = 5


class Stop(NamedTuple):
    """A task, and the hosts that failed at it."""

    play: str
    task: str
    file: Optional[str]
    hosts: Sequence[str]
    messages: Sequence[Message]


def read_log(blocks: Iterable[str]) -> Log:
    remaining = iter(blocks)
    start = ""
    for block in remaining:
        start += block
        if len(start) > _LONGEST_PASTE:
            return _read(itertools.chain([start], remaining))
    strict = _read([start])
    last = strict.runs[-1] if strict.runs else None
    if last and last.plays and (last.ending or stops_of(last)):
        return strict
    return _read([pastes.loosened("".join(pastes.without_line_prefix([start])))])


def stops_of(run: Run) -> List[Stop]:
    """Earliest first."""
    failures = run.failures()
    # With a recap and no failure in sight, the summary may list errors that were rescued.
    summary = summarised(run.closing or run.last_output) if failures or not run.passed_over else []
    stops = _grouped(failures, message_of) or _grouped(summary, plain_message)
    if stops and summary and not stops[0].task:
        named = next((each for each in summary if each.host in stops[0].hosts), summary[0])
        stops[0] = stops[0]._replace(play=named.play, task=named.task)
    return stops or _in_prose(run)


def _read(blocks: Iterable[str]) -> Log:
    return read_runs(pastes.without_line_prefix(blocks), marks_progress, _is_wanted)


def _is_wanted(run: Run) -> bool:
    if run.plays:
        return not all(map(OWN_PLAY.match, run.plays))
    return bool(run.task or run.ending in ("recap", "error") or stops_of(run))


def _grouped(failures: Sequence[Failure], read: Callable[[str], Message]) -> List[Stop]:
    stops = []
    for (play, task), group in itertools.groupby(failures, lambda failure: (failure.play, failure.task)):
        each = list(group)
        results = list(dict.fromkeys(failure.result for failure in each))[:_MESSAGES_A_STOP]
        hosts = sorted({failure.host for failure in each} - {""})
        stops.append(Stop(play, task, each[0].file, hosts, [read(result) for result in results]))
    return stops


def _in_prose(run: Run) -> List[Stop]:
    """A message that was pasted without Ansible's lines around it."""
    text = run.last_output[:_LONGEST_PASTE]
    if run.ending or run.plays or run.process or run.passed_over or lines.RESULT.search(text):
        return []
    errors = pastes.error_lines(text)
    told = next((each for each in [errors, *text.split("\n\n")[:50]] if causes_shown(None, "", each)), "")
    return [Stop("", run.task, None, [], [plain_message(told or errors)])] if told or errors else []
