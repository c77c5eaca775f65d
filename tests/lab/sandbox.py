"""The outer pid, mount and network namespace. It has no route out, and all that runs in it dies with it."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.lab.addresses import GATEWAY, INTERNET, NETWORK
from tests.lab.paths import LAB, SYSTEM_PATH, TOOLS

_CLONE_NEWNET = 0x40000000
_PATIENCE = 1800  # Seconds. Only there to end a test that hangs.


@dataclass
class Result:
    status: int
    output: str  # Standard output and standard error, interleaved.

    def checked(self):
        """Return the output of a command that must not have failed."""
        if self.status:
            raise RuntimeError(f"exit status {self.status}:\n{self.output}")
        return self.output


class Namespaces:
    """Those of one process."""

    def __init__(self, pid):
        self.pid = pid

    def path(self, path):
        """Where the tests find one of its files."""
        return Path(f"/proc/{self.pid}/root{path}")

    def spawn(self, command, env=None, cwd="/", **streams):
        """Start a list of arguments, or shell text. Killing the returned process kills the command."""
        arguments = ["bash", "-ec", command] if isinstance(command, str) else command
        enter = [shutil.which("nsenter"), f"--target={self.pid}", "--mount", "--net", "--pid", "--uts"]
        return subprocess.Popen(
            [*enter, "setpriv", "--pdeathsig=KILL", "env", f"--chdir={cwd}", *map(str, arguments)],
            env={"PATH": SYSTEM_PATH, "LANG": "C.UTF-8", **(env or {})},
            stdin=subprocess.DEVNULL,
            **streams,
        )

    def run(self, command, env=None, cwd="/"):
        # A pipe would stay open for as long as anything that the command leaves running.
        with tempfile.TemporaryFile() as output:
            process = self.spawn(command, env, cwd, stdout=output, stderr=output)
            try:
                process.wait(_PATIENCE)
            finally:
                process.kill()
            output.seek(0)
            return Result(process.returncode, output.read().decode(errors="replace"))

    @contextmanager
    def network(self):
        """Move this thread into its network. Sockets and threads made meanwhile stay there."""
        with open("/proc/thread-self/ns/net") as own, open(f"/proc/{self.pid}/ns/net") as other:
            _join_network(other)
            try:
                yield
            finally:
                _join_network(own)


class Sandbox(Namespaces):
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="lab-"))
        unshare = ["unshare", "--pid", "--mount", "--net", "--uts", "--fork", "--kill-child"]
        standins = f"{LAB}/yum_standin:{LAB}/rhel_python"
        arguments = [self.folder, TOOLS, standins, f"{GATEWAY}/{NETWORK.prefixlen}", INTERNET]
        self._process = subprocess.Popen(
            [*unshare, "sh", LAB / "boot_sandbox.sh", *arguments],
            env={"PATH": SYSTEM_PATH},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        super().__init__(announced_pid(self._process))

    def close(self):
        self._process.communicate()
        shutil.rmtree(self.folder)


def announced_pid(process):
    """Wait for a boot script to finish booting."""
    line = process.stdout.readline()
    if not line:
        raise RuntimeError("A boot script failed: see its standard error. The lab needs root, and `make lab`.")
    return int(line)


def wait_until(condition, what):
    """Poll a server that is starting, and may still refuse connections."""
    deadline, last_error = time.monotonic() + 120, None
    while time.monotonic() < deadline:
        try:
            if condition():
                return
        except OSError as error:
            last_error = error
        time.sleep(0.05)
    raise TimeoutError(f"Gave up waiting for {what}") from last_error


def _join_network(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
