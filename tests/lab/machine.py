"""A running host: namespaces of its own, whose root is a private layer over this machine's."""

import hashlib
import itertools
import os
import signal
import stat
import subprocess
import time

from tests.lab.addresses import GATEWAY, NETWORK
from tests.lab.contents import Directory, Symlink
from tests.lab.paths import LAB
from tests.lab.sandbox import Namespaces, announced_pid
from tests.lab.selinux import Labelled

_link_numbers = itertools.count()
_OWN_PROCESSES = ("sleep infinity", "sshd: ", "/opt/kube/bin/etcd ", "ps ")
# etcd writes all the time, and SQLite's shared memory changes whenever anyone reads the rpm database.
_RESTLESS_FILES = ("/var/lib/etcd/", "/var/lib/rpm/rpmdb.sqlite-shm")


class Machine:
    """Begins to boot when it is made, so that many can boot at once. Use it after wait()."""

    def __init__(self, sandbox, disk, host, tree):
        self._tree = tree
        self._layer = sandbox.path(disk / "upper")
        for name in ("upper", "work", "root"):
            sandbox.path(disk / name).mkdir()
        for path in sorted(tree):
            _lay_over(self._layer, path, tree[path])

        services = [] if host.down else ["sshd", *(["etcd"] if runs_etcd(host) else [])]
        unshare = ["unshare", "--pid", "--mount", "--net", "--uts", "--fork", "--kill-child"]
        network = [f"host{next(_link_numbers)}", f"{host.address}/{NETWORK.prefixlen}", GATEWAY]
        script = ["sh", LAB / "boot_host.sh", sandbox.folder, disk, *network, host.hostname, ",".join(services)]
        self._process = sandbox.spawn([*unshare, *script], stdout=subprocess.PIPE)
        self.namespaces = None

    def wait(self):
        with self._process.stdout:
            self.namespaces = Namespaces(announced_pid(self._process))

    def stop(self):
        if self.namespaces:
            os.kill(self.namespaces.pid, signal.SIGTERM)
        else:
            self._process.kill()
        self._process.wait()

    def run(self, command):
        return self.namespaces.run(command, {"HOME": "/root"}, "/root")

    def update(self, tree):
        """Write what differs from the last tree, and leave alone whatever else has happened on the host."""
        for path in sorted(self._tree.keys() | tree.keys()):
            if self._tree.get(path) != tree.get(path):
                destination = self.namespaces.path(path)
                if destination.is_symlink() or destination.is_file():
                    destination.unlink()
                _write(destination, tree.get(path))
        self._tree = tree

    def file_hashes(self):
        """By path, the mode and content of all that the host does not share with this machine."""
        paths = {f"/{path.relative_to(self._layer)}": path for path in self._layer.rglob("*")}
        return {name: _fingerprint(path) for name, path in paths.items() if not name.startswith(_RESTLESS_FILES)}

    def processes(self):
        """The command lines of all but the host's own services and idle ssh connections."""
        lines = self.run(["ps", "-e", "-ww", "-o", "args="]).checked().splitlines()
        return [line for line in lines[1:] if not line.startswith(_OWN_PROCESSES)]


def runs_etcd(host):
    return host.files.get("/etc/etcd/server.crt") is not None and not (host.down or host.etcd_down)


def _lay_over(layer, path, entry):
    """Write to the layer before it is mounted, in overlayfs's own terms for "absent" and "starts empty"."""
    destination = layer / path.lstrip("/")
    _write(destination, entry)
    if entry is None and os.path.lexists(path):
        destination.parent.mkdir(parents=True, exist_ok=True)
        os.mknod(destination, stat.S_IFCHR, os.makedev(0, 0))
    elif isinstance(entry, Directory):
        os.setxattr(destination, "trusted.overlay.opaque", b"y")


def _write(path, entry):
    if entry is None:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(entry, Symlink):
        path.symlink_to(entry.target)
    elif isinstance(entry, Directory):
        path.mkdir(exist_ok=True)
        path.chmod(entry.mode)
        os.chown(path, entry.owner, entry.owner)
        if isinstance(entry, Labelled) and entry.type:
            os.setxattr(path, "security.selinux", f"system_u:object_r:{entry.type}:s0\0".encode())
    else:
        path.write_bytes(entry.content)
        path.chmod(entry.mode)
        if entry.hours_old:
            os.utime(path, (time.time() - entry.hours_old * 3600,) * 2)


def _fingerprint(path):
    mode = path.lstat().st_mode
    if stat.S_ISLNK(mode):
        return f"-> {path.readlink()}"
    return f"{mode:o} {hashlib.sha256(path.read_bytes()).hexdigest()}" if stat.S_ISREG(mode) else f"{mode:o}"
