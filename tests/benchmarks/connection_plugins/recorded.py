"""A connection that answers for the probes from files, so that the controller can be measured at any size."""

import os
from pathlib import Path

from ansible.plugins.connection import ConnectionBase

DOCUMENTATION = """
name: recorded
short_description: Answer for the probes from files
description: [For benchmarks.]
"""


class Connection(ConnectionBase):
    transport = "recorded"
    has_pipelining = True
    always_pipeline_modules = True

    def _connect(self):
        return self

    def exec_command(self, cmd, in_data=None, sudoable=True):
        """A host's first module run is for its own probes, and any later one a delegated request."""
        folder = Path(os.environ["RECORDED_ANSWERS"])
        own = folder / self._play_context.remote_addr
        answer = (own if own.exists() else folder / "delegated").read_bytes()
        own.unlink(missing_ok=True)
        return 0, answer, b""

    def put_file(self, in_path, out_path):
        raise NotImplementedError

    fetch_file = put_file

    def close(self):
        self._connected = False
