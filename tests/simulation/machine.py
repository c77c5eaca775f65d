"""A lab host as the real probes see it: its files and its tools, from its description alone."""

import fnmatch
import importlib
import os
import posixpath
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

from cryptography import x509

from plugins.module_utils.host import _files
from plugins.module_utils.host._commands import Output
from plugins.module_utils.host._probe import Context, ProbeError
from tests.lab import selinux
from tests.lab.contents import File, Kubeconfig, Symlink, rendered
from tests.lab.operating_system import identity
from tests.lab.paths import CHECKOUT
from tests.simulation.clock import now
from tests.simulation.files import entry_of

KERNEL = "3.10.0-957.27.2.el7.x86_64"
_REAL_READ_YAML = _files.read_yaml
_RPMS_OF_TOOLS = {"etcdctl": "etcd", "skopeo": "skopeo"}
_NAMES = ("read_bytes", "read_yaml", "run", "find_tool", "os", "glob", "socket", "sys", "time")


@contextmanager
def on(cluster, host):
    """While this lasts, the probes read the host. Yields their context."""
    machine = _Machine(cluster, host)
    reals = [getattr(module, name) for module, name in _doors()]
    for module, name in _doors():
        setattr(module, name, getattr(machine, name))
    try:
        yield Context("", float("inf"), cluster.vars | host.vars)
    finally:
        for (module, name), real in zip(_doors(), reals):
            setattr(module, name, real)


@cache
def _doors():
    """Each name through which a probe reaches its host."""
    paths = [
        path for folder in ("probes", "config", "host") for path in CHECKOUT.glob(f"plugins/module_utils/{folder}/*.py")
    ]
    names = [
        ".".join(path.relative_to(CHECKOUT).with_suffix("").parts)
        for path in paths
        if path.stem not in ("_http", "_ini", "_x509")
    ]
    modules = map(importlib.import_module, names)
    return [(module, name) for module in modules for name in _NAMES if hasattr(module, name)]


class _Module(SimpleNamespace):
    def __getattr__(self, name):
        raise NotImplementedError(f"A probe uses {name}, which tests/simulation/machine.py has to simulate.")


def _pure(module, names):
    return {name: getattr(module, name) for name in names.split()}


class _Machine:
    def __init__(self, cluster, host):
        self._host = host
        own = {os.devnull: ""} | identity(cluster, host) | host.files | selinux.labels(host)
        self.files = {path: entry for path, entry in own.items() if entry is not None}
        self._folders = {"/"} | {folder for path in self.files for folder in _parents(path)}
        self._addresses = {name.lower(): each.address for each in cluster.hosts for name in (each.hostname, each.fqdn)}
        self.glob = _Module(glob=lambda pattern: fnmatch.filter(self.files, os.fsdecode(pattern)))
        self.socket = _Module(getfqdn=lambda: host.fqdn, gethostbyname=lambda name: self._addresses.get(name))
        self.sys = _Module(version_info=(int(host.python[0]),), executable=sys.executable)
        self.time = _Module(time=now().timestamp)
        self.os = _Module(
            **_pure(os, "devnull W_OK"),
            environ={},
            geteuid=lambda: 0,
            uname=lambda: ("Linux", host.hostname, KERNEL),
            access=lambda path, mode: True,
            stat=lambda path: SimpleNamespace(st_mode=self._file(path).mode),
            statvfs=lambda path: SimpleNamespace(f_bavail=host.disk_gb, f_blocks=host.disk_gb, f_frsize=2**30),
            path=_Module(
                **_pure(posixpath, "basename dirname isabs join normpath"),
                exists=lambda path: self._real(path) in self.files or self._real(path) in self._folders,
                isfile=lambda path: self._file(path) is not None,
                isdir=lambda path: self.os.path.exists(path) and self._file(path) is None,
                islink=lambda path: isinstance(self.files.get(os.fsdecode(path)), Symlink),
                realpath=lambda path: os.fsencode(self._real(path)) if isinstance(path, bytes) else self._real(path),
            ),
        )

    def _real(self, path):
        real = "/"
        for name in filter(None, os.fsdecode(path).split("/")):
            folder, real = real, real.rstrip("/") + "/" + name
            if isinstance(self.files.get(real), Symlink):
                real = self._real(posixpath.normpath(posixpath.join(folder, self.files[real].target)))
        return real

    def _file(self, path):
        file = rendered(os.fsdecode(path), self.files.get(self._real(path)))
        return file if isinstance(file, File) else None

    def read_bytes(self, path):
        file = self._file(path)
        return file and file.content

    def read_yaml(self, path):
        """The lab's documents as they are. Writing and parsing YAML would be most of a unit test's time."""
        entry = entry_of(self, path)
        if isinstance(entry, Kubeconfig):
            return entry.document()
        return entry if isinstance(entry, dict) else _REAL_READ_YAML(path)

    def find_tool(self, name):
        found = _RPMS_OF_TOOLS.get(name) in self._host.rpms or f"/usr/bin/{name}" in self.files
        return f"/usr/bin/{name}" if found else None

    def run(self, context, command, environment=None, stdin=b"", seconds=None):
        """A tool is known here, or is a script in the host's /usr/bin, such as those of tests/lab/recorded.py."""
        tool = command[0]
        if hasattr(self, f"_run_{tool}"):
            return Output(0, getattr(self, f"_run_{tool}")(command, stdin), "")
        script = self.read_bytes(f"/usr/bin/{tool}")
        if script is None:
            raise ProbeError("missing_tool", f"{tool} is not installed")
        done = subprocess.run(["sh", "-c", script, *command], capture_output=True, text=True)
        return Output(done.returncode, done.stdout, done.stderr)

    def _run_hostname(self, command, stdin):
        return self._host.fqdn

    def _run_ip(self, command, stdin):
        return "default dev eth0" if "route" in command else f"1: lo inet 127.0.0.1\n2: eth0 inet {self._host.address}"

    def _run_openssl(self, command, stdin):
        return "subject=" + x509.load_pem_x509_certificate(stdin).subject.rfc4514_string()

    def _run_rpm(self, command, stdin):
        return "".join(f"={name} {rpm.version}\n" for name, rpm in self._host.rpms.items() if name in command)

    def _run_stat(self, command, stdin):
        label = getattr(self.files.get(self._real(command[-1])), "type", None)
        return f"system_u:object_r:{label}:s0" if label else "?"


@cache
def _parents(path):
    return [path[:end] for end, character in enumerate(path) if character == "/" and end]
