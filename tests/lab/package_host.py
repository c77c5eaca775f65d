"""One host's package manager, without the rest of the lab: its own /etc, /var and /run, and no ssh."""

from __future__ import annotations

import ctypes
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.lab.paths import MODULE_UTILS_BY_HAND
from tests.lab.rpms import Rpm, rpmdb

_PROJECT = Path(__file__).resolve().parents[2]
_CLONE_NEWNET = 0x40000000

_ENTER = """
mount -t overlay overlay -o lowerdir="$0/etc":/etc /etc
mount --bind "$0/var" /var
mount --bind "$0/run" /run
exec "$@"
"""

_PROBE = """
import json, os, sys, time
from module_utils.probes._packages import probe
from module_utils.host._context import Context
from module_utils.host._probe import or_error
request, scratch, seconds, variables = json.loads(sys.argv[1])
print(json.dumps(or_error(probe, request, Context(scratch, time.time() + seconds, variables))))
sys.stdout.flush()
os._exit(0)  # As in a probe, nothing is cleaned up.
"""

# What the package manager finds for each spec, used as an install would use it: with its own cache and plugins.
_LOOK_UP = {
    "yum": """
import json, sys, yum
base = yum.YumBase()
base.preconf.debuglevel = 0
found = [sum(base.pkgSack.matchPackageNames([spec])[:2], []) for spec in sys.argv[1:]]
print(json.dumps([sorted(set(p.version + "-" + p.release for p in packages)) for packages in found]))
""",
    "dnf": """
import json, sys, dnf
base = dnf.Base()
base.conf.read()
base.conf.releasever = "7"
base.read_all_repos()
base.fill_sack()
found = [dnf.subject.Subject(spec).get_best_query(base.sack).available() for spec in sys.argv[1:]]
print(json.dumps([sorted(set(p.version + "-" + p.release for p in packages)) for packages in found]))
""",
}


@contextmanager
def private_network() -> Iterator[None]:
    """Give this thread, and the threads and processes that it starts, a network with nothing but loopback."""
    libc = ctypes.CDLL(None, use_errno=True)
    with open("/proc/thread-self/ns/net") as original:
        if libc.unshare(_CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), "a network namespace needs root")
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            libc.setns(original.fileno(), _CLONE_NEWNET)


class PackageHost:
    def __init__(self, manager: str, folder: Path) -> None:
        self.manager = manager
        self.root = folder / "host"
        self.config = "/etc/yum.conf" if manager == "yum" else "/etc/dnf/dnf.conf"
        self.python = ["/usr/bin/python3"] if manager == "dnf" else _yum_python()
        self._folder = folder
        for path in ("run", "tmp", "home", "var/log", "var/lib/yum", "var/lib/dnf", "etc/yum.repos.d"):
            (self.root / path).mkdir(parents=True)
        (self.root / "var/run").symlink_to("/run")
        self.write("/etc/rpm/macros", "%_dbpath /var/lib/rpm\n")
        self.configure()
        self.install([])

    def write(self, path: str, content: str | bytes) -> None:
        file = self.root / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def configure(self, *lines: str) -> None:
        self.write(self.config, "\n".join(["[main]", "plugins=1", *lines, ""]))

    def add_repo(self, repo_id: str, baseurl: str | None = None, **options: object) -> None:
        options = {"name": repo_id, "baseurl": baseurl, **options}
        lines = [f"{key}={value}\n" for key, value in options.items() if value is not None]
        self.write(f"/etc/yum.repos.d/{repo_id}.repo", "".join([f"[{repo_id}]\n", *lines]))

    def configure_plugin(self, name: str, *lines: str) -> None:
        folder = "/etc/yum/pluginconf.d" if self.manager == "yum" else "/etc/dnf/plugins"
        self.write(f"{folder}/{name}.conf", "\n".join(["[main]", *lines, ""]))

    def add_plugin(self, name: str, *settings: str, source: str = "") -> None:
        """A plugin that leaves /var/loaded behind if it is ever imported. It needs pluginpath=/etc/plugins."""
        self.write(f"/etc/plugins/{name}.py", f"open('/var/loaded', 'w').close()\n{source}")
        self.configure_plugin(name, *(settings or ["enabled=1"]))

    def install(self, rpms: Iterable[Rpm]) -> None:
        shutil.copytree(rpmdb(rpms), self.root / "var/lib/rpm", dirs_exist_ok=True)

    def files(self) -> dict[str, tuple[int, bytes] | None]:
        """Every path on the host, with each file's time of last change and its content."""
        return {
            str(path.relative_to(self.root)): (path.stat().st_ctime_ns, path.read_bytes()) if path.is_file() else None
            for path in self.root.rglob("*")
        }

    def probe(self, names: list[str], seconds: float = 60, variables: Any = None, **request: Any) -> Any:
        defaults = {"names": names, "enable_repos": [], "disable_repos": [], "added_repos_enabled_by_default": True}
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            arguments = json.dumps([{**defaults, **request}, scratch, seconds, variables or {}])
            result = self._run(MODULE_UTILS_BY_HAND + _PROBE, arguments)
        if result.returncode:
            raise RuntimeError(f"The probe crashed:\n{result.stderr}")
        return json.loads(result.stdout)

    def look_up(self, *specs: str) -> Any:
        """Ask the package manager itself, which also warms its cache. None if it fails."""
        result = self._run(_LOOK_UP[self.manager], *specs)
        return None if result.returncode else json.loads(result.stdout.splitlines()[-1])

    def _run(self, script: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        environment = {"PATH": f"{os.defpath}:/usr/sbin", "HOME": f"{self.root}/home", "TMPDIR": f"{self.root}/tmp"}
        command = ["unshare", "--mount", "sh", "-ec", _ENTER, str(self.root), *self.python, "-Bc", script, *arguments]
        return subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)


def _yum_python() -> list[str]:
    if "REAL_YUM_PYTHON" in os.environ:
        return [os.environ["REAL_YUM_PYTHON"]]
    return ["env", f"PYTHONPATH={_PROJECT}/tests/lab/yum_standin", f"{_PROJECT}/.tools/python2.7/bin/python"]
