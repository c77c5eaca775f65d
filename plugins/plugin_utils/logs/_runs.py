# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Cuts a log into its runs, in one pass and in bounded memory."""

from collections import deque
from typing import Callable, Deque, Iterable, Iterator, List, NamedTuple, Tuple

from ..basics._errors import BadInput
from . import _lines as lines
from ._run import Run

_RUNS_KEPT = 6
_LONGEST_SECTION = 1 << 19
# Other output is only searched, but these are read result by result, at a tenth of the speed.
_LONGEST_TASK = 128 << 20
_MOST_FAILURES = 1_000_000
_TIME = len("2019-01-31 06:00:00")
_PROCESS = len("2019-01-31 06:00:00,000 ")
_TASKS = ("TASK [", "RUNNING HANDLER [", "TASK: [", "NOTIFIED: [")
_ERRORS = ("ERROR! ", "ERROR: ", "FATAL: Current Ansible")

Section = Tuple[str, str, str, str]  # A banner's prefix, its kind and the rest of its line, and the output after it.


class Log(NamedTuple):
    runs: List[Run]  # The last few runs, earliest first.
    count_of_runs: int


def read_runs(blocks: Iterable[str], watched: Callable[[str], bool], wanted: Callable[[Run], bool]) -> Log:
    """Read the blocks of a LogFile. `wanted` says which runs count, and `watched` is passed to each Run."""
    reader = _Reader(watched, wanted)
    reader.take_all(_sections(blocks))
    return reader.log()


def _sections(blocks: Iterable[str]) -> Iterator[Section]:
    """Yield each banner with its output. A long output comes in pieces, and only the first has the banner."""
    unfinished = ["", "", "", ""]
    for block in blocks:
        parts = unfinished[:3] + lines.BANNER.split(unfinished[3] + block)
        unfinished = parts[-4:]
        yield from zip(parts[0:-4:4], parts[1:-4:4], parts[2:-4:4], parts[3:-4:4])
        prefix, kind, text, output = unfinished
        if len(output) > _LONGEST_SECTION:
            last_result = deque(lines.RESULT.finditer(output, len(output) - _LONGEST_SECTION), maxlen=1)
            cut = last_result[0].start() if last_result else len(output)
            yield prefix, kind, text, output[:cut]
            unfinished = ["", "", "", output[cut:]]
    yield unfinished[0], unfinished[1], unfinished[2], unfinished[3]


class _Reader:
    def __init__(self, watched: Callable[[str], bool], wanted: Callable[[Run], bool]) -> None:
        self._watched = watched
        self._wanted = wanted
        self._run = Run("", "", watched)
        self._earlier: Deque[Run] = deque(maxlen=_RUNS_KEPT)
        self._count = self._bytes_of_task = self._failures = 0

    def take_all(self, sections: Iterable[Section]) -> None:
        """Nearly all tasks are uneventful. Of several in a row, only the last two are read, in case the run hung."""
        uneventful: Deque[Section] = deque(maxlen=2)
        for section in sections:
            prefix, kind, text, output = section
            if kind == "TASK [" and prefix[_PROCESS:] == self._run.process and self._run.is_uneventful(text, output):
                uneventful.append(section)
                continue
            while uneventful:
                self._take(*uneventful.popleft())
            self._take(prefix, kind, text, output)
        for section in uneventful:
            self._take(*section)

    def _take(self, prefix: str, kind: str, text: str, output: str) -> None:
        self._refuse_past_limits(kind, output)
        if kind == "ERROR: " and self._run.plays:  # Once a play has begun, this is a command's output.
            kind, output = "", f"\n{kind}{text}{output}"
        if kind and (self._run.ending or prefix[_PROCESS:] != self._run.process):
            self._switch(prefix, kind)
        if kind in _TASKS:
            self._run.begin_task(lines.name_in(text))
        elif kind:
            self._mark(prefix, kind, text, output)
        self._run.read(output)

    def _refuse_past_limits(self, kind: str, output: str) -> None:
        self._bytes_of_task = len(output) + (0 if kind else self._bytes_of_task)
        self._failures += output.count("fatal: ") + output.count("failed: [")
        if self._bytes_of_task > _LONGEST_TASK:
            raise BadInput(
                f"One task's output is longer than the limit of {_LONGEST_TASK >> 20} MiB. Give the log's end."
            )
        if self._failures > _MOST_FAILURES:
            raise BadInput(f"The log holds more than the limit of {_MOST_FAILURES:,} failures. Give its last run.")

    def log(self) -> Log:
        self._begin("")
        return Log(list(self._earlier), self._count)

    def _mark(self, prefix: str, kind: str, text: str, output: str) -> None:
        if kind == "PLAY [":
            self._run.begin_play(lines.name_in(text))
        elif kind == "PLAY RECAP":
            self._run.ending = "recap"
        elif kind == "NO MORE HOSTS LEFT":
            self._run.ran_out_of_hosts = True
        elif kind in _ERRORS:
            self._run.abort(kind + text + output)
        elif kind.endswith("interrupted"):
            self._run.ending = "interrupted"
        else:  # One of the lines that open a verbose run.
            if self._run.plays:
                self._begin(prefix)
            if kind == "PLAYBOOK: ":
                self._run.playbook = text.strip("* ")

    def _switch(self, prefix: str, kind: str) -> None:
        """Move to the run that a banner belongs to. log_path gives each line's process, even if two runs mingle."""
        process = prefix[_PROCESS:]
        if not self._run.ending and not (process and self._run.process):
            self._run.process = self._run.process or process
            self._run.started = self._run.started or prefix[:_TIME]
            return
        if kind == "PLAY RECAP" and process == self._run.process:
            return
        resumed = next((run for run in self._earlier if process and run.process == process and not run.ending), None)
        self._begin(prefix)
        if resumed:
            if resumed in self._earlier:
                self._earlier.remove(resumed)
            self._run, self._count = resumed, self._count - 1

    def _begin(self, prefix: str) -> None:
        if self._wanted(self._run):
            self._earlier.append(self._run)
            self._count += 1
        self._run = Run(prefix[_PROCESS:], prefix[:_TIME], self._watched)
