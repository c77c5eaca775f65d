# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Cuts a log into its runs, in one pass and in bounded memory."""

from collections import deque
from typing import Callable, Deque, Iterable, Iterator, List, Match, NamedTuple, Optional, Tuple

from . import _lines as lines
from ._run import Run

_RUNS_KEPT = 6
_LONGEST_SECTION = 1 << 19
_TIME = len("2019-01-31 06:00:00")
_PROCESS = len("2019-01-31 06:00:00,000 ")
_TASKS = ("TASK [", "RUNNING HANDLER [", "TASK: [")
_ERRORS = ("ERROR! ", "ERROR: ", "FATAL: Current Ansible")


class Log(NamedTuple):
    runs: List[Run]  # The last few.
    count_of_runs: int


def read_runs(blocks: Iterable[str], watched: Callable[[str], bool], wanted: Callable[[Run], bool]) -> Log:
    """Each block is whole lines, each with its newline before it."""
    reader = _Reader(watched, wanted)
    for banner, output in _sections(blocks):
        reader.take(banner, output)
    return reader.log()


def _sections(blocks: Iterable[str]) -> Iterator[Tuple[Optional[Match], str]]:
    """Each banner with what follows it. A long output comes in pieces, of which only the first has the banner."""
    banner, rest = None, ""
    for block in blocks:
        text, start = rest + block, 0
        for following in lines.BANNER.finditer(text):
            yield banner, text[start : following.start()]
            banner, start = following, following.end()
        rest = text[start:]
        if len(rest) > _LONGEST_SECTION:
            last_result = deque(lines.RESULT.finditer(rest, len(rest) - _LONGEST_SECTION), maxlen=1)
            cut = last_result[0].start() if last_result else len(rest)
            yield banner, rest[:cut]
            banner, rest = None, rest[cut:]
    yield banner, rest


class _Reader:
    def __init__(self, watched: Callable[[str], bool], wanted: Callable[[Run], bool]) -> None:
        self._watched = watched
        self._wanted = wanted
        self._run = Run("", "", watched)
        self._earlier: Deque[Run] = deque(maxlen=_RUNS_KEPT)
        self._count = 0

    def take(self, banner: Optional[Match], output: str) -> None:
        if banner:
            prefix, kind, text = banner.groups("")
            if kind == "ERROR: " and self._run.plays:
                return self._run.read(banner.group() + output)  # Some command's word. Only Ansible 1 starts with it.
            if self._run.ending or prefix[_PROCESS:] != self._run.process:
                self._switch(prefix, kind)
            if kind in _TASKS:
                self._run.begin_task(_name(text))
            else:
                self._mark(prefix, kind, text, output)
        return self._run.read(output)

    def log(self) -> Log:
        self._begin("")
        return Log(list(self._earlier), self._count)

    def _mark(self, prefix: str, kind: str, text: str, output: str) -> None:
        if kind == "PLAY [":
            self._run.begin_play(_name(text))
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
        """Under log_path the process tells runs apart, even those that wrote at the same time."""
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


def _name(rest_of_banner: str) -> str:
    return (rest_of_banner.rpartition("]")[0] or rest_of_banner)[:300]
