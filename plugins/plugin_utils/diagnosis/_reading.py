# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds a log's runs, and the tasks at which each stopped. A whole log is read strictly, a paste leniently."""

import itertools
import re
from typing import Callable, Iterable, List, NamedTuple, Optional, Sequence

from ..logs import _lines as lines
from ..logs import _pastes as pastes
from ..logs._fields import LoadYaml, no_yaml
from ..logs._message import Message, message_in_fragment, message_of, plain_message
from ..logs._run import Failure, Run
from ..logs._runs import Log, read_runs
from ..logs._summary import summarised
from ..upstream._map import aborts_at, causes_shown, without_role
from ..upstream._progress import marks_progress

# log_path also records this collection's runs, including the one that is reading the log.
OWN_PLAY = re.compile(
    r"Pre-flight checks|Checks after|The gate|Judge a |Diagnose|Explain|Plan |Repair|Undo|Back up what"
)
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
    last = next((run for run in reversed(strict.runs) if run.plays or run.ending != "error"), None)
    if last and last.plays and (last.ending or stops_of(last)):
        return strict
    return _read([pastes.loosened("".join(pastes.without_line_prefix([start])))])


def stops_of(run: Run, load_yaml: LoadYaml = no_yaml) -> List[Stop]:
    """Return the tasks at which hosts were stopped, earliest first."""
    failures = run.failures()
    # With a recap and no failure in sight, the summary may list errors that were rescued.
    summary = summarised(run.closing or run.last_output) if failures or not run.passed_over else []
    stops = _grouped(failures, lambda result: message_of(result, load_yaml)) or _grouped(summary, plain_message)
    if stops and summary and not stops[0].task:
        named = next((each for each in summary if each.host in stops[0].hosts), summary[0])
        stops[0] = stops[0]._replace(play=named.play, task=named.task)
    if failures and summary:
        stops[0] = _completed(stops[0], summary)
    return stops or _in_recap(run) or _in_prose(run)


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


def _completed(stop: Stop, summary: Sequence[Failure]) -> Stop:
    """Complete a result that was cut short, from the summary."""
    first, *others = stop.messages
    same = (each for each in summary if without_role(each.task) == without_role(stop.task))
    whole = plain_message(next((each.result for each in same if each.host in stop.hosts[:1]), ""), first.secrets)
    if not whole.quote or (first.quote and causes_shown(stop.file, "", first.evidence)):
        return stop
    both = Message(first.quote or whole.quote, f"{first.evidence} {whole.evidence}", first.error or whole.error)
    return stop._replace(messages=[both, *others])


def _in_recap(run: Run) -> List[Stop]:
    """Return the stop of a paste whose recap counts a failure that the paste does not show."""
    rows = [row for row in lines.RECAP.findall(run.closing) if row[1:3] != ("0", "0")]
    if not rows or run.passed_over:
        return []
    hosts = sorted({row[0] for row in rows})
    if all(failed == "0" for _host, _unreachable, failed, _counts_rescues in rows):
        return [Stop("", "", None, hosts, [Message("", "UNREACHABLE! =>")])]
    task = "" if lines.ANSWERED.search(run.last_output) else run.task
    said = _told(_after_results(run.last_output)) or _told(run.closing) or plain_message("")
    return [Stop(run.play if task else "", task, None, hosts, [said])]


def _in_prose(run: Run) -> List[Stop]:
    """Return the stop of a message that was pasted without Ansible's lines around it."""
    if run.ending or run.plays or run.process or run.passed_over:
        return []
    text = run.last_output[:_LONGEST_PASTE]
    if lines.RESULT.search(text):
        said = _told(_after_results(text))
    else:
        errors = pastes.error_lines(text)
        fragment = message_in_fragment(text)
        said = _told(text) or (fragment if fragment and fragment.quote else plain_message(errors) if errors else None)
    quoted = pastes.quoted_task(text)
    task = run.task or (quoted if quoted and aborts_at(None, quoted) else "")
    if said and quoted:  # The sentence that quotes the task was written by the user, and is not the task's error.
        said = said._replace(error="\n".join(line for line in said.error.split("\n") if quoted not in line))
    return [Stop("", task, None, [], [said])] if said else []


def _after_results(output: str) -> str:
    """Return the text after the last result, unless it is that result's own body: a success may print errors too."""
    starts = [result.end() for result in lines.RESULT.finditer(output)]
    if not starts:
        return output
    line, _newline, rest = output[starts[-1] :].partition("\n")
    return "" if "=>" in line or "Result was" in line else rest


def _told(text: str) -> Optional[Message]:
    """Return the smallest part of a text that shows a known cause, or None."""
    text = text[:_LONGEST_PASTE]
    parts = map(plain_message, [pastes.error_lines(text), *text.split("\n\n")[:50]])
    messages = itertools.chain(filter(None, [message_in_fragment(text)]), parts)
    return next((message for message in messages if causes_shown(None, "", message.evidence)), None)
