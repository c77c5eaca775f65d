"""Writes the seconds that each task took to a file."""

import json
import os
import time
from pathlib import Path

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "task_times"

    def __init__(self):
        super().__init__()
        self._starts = []

    def v2_playbook_on_task_start(self, task, is_conditional):
        self._starts.append((task.name, time.perf_counter()))

    def v2_playbook_on_stats(self, stats):
        ends = [moment for _, moment in self._starts[1:]] + [time.perf_counter()]
        times = {name: end - start for (name, start), end in zip(self._starts, ends)}
        Path(os.environ["TASK_TIMES"]).write_text(json.dumps(times))
