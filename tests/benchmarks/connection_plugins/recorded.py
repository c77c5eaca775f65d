"""A connection that answers the survey from files, so that the controller can be measured at any number of hosts."""

import os
from pathlib import Path

from ansible.plugins.connection import ConnectionBase

DOCUMENTATION = """
name: recorded
short_description: Answer the survey from files
description: [For benchmarks.]
"""


class Connection(ConnectionBase):
    transport = "recorded"
    has_pipelining = True
    always_pipeline_modules = True

    def _connect(self):
        return self

    def exec_command(self, cmd, in_data=None, sudoable=True):
        """A host's first module run is its survey, and any later one an errand."""
        folder = Path(os.environ["RECORDED_ANSWERS"])
        survey = folder / self._play_context.remote_addr
        answer = (survey if survey.exists() else folder / "errands").read_bytes()
        survey.unlink(missing_ok=True)
        return 0, answer, b""

    def put_file(self, in_path, out_path):
        raise NotImplementedError

    fetch_file = put_file

    def close(self):
        self._connected = False
