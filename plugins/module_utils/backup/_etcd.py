# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Backs up the etcd that runs on this host: inside the master, from an rpm, in a container or in a static pod."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import os
import posixpath
import re

from ..config._etcd_conf import read_etcd_conf
from ..config._master_files import read_master_config
from ..host._commands import last_line
from ..host._files import as_bytes, as_text, dig, dig_text
from ..host._probe import ProbeError
from . import _snapshot_file as snapshot_file
from ._layout import SNAPSHOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from ..host._context import Context  # noqa: F401


def etcd_here(context, groups):
    # type: (Context, list[str]) -> Etcd | None
    config = read_master_config(context) if "masters" in groups else {}
    if dig_text(config, "etcdConfig", "storageDirectory"):
        return _Embedded(context, config)
    return _Member(context) if "etcd" in groups else None


class Etcd:
    """etcd has two stores. A snapshot holds only the v3 store. The v2 store is in the member's own snap and log."""

    def __init__(self, context, folder, url, login):
        # type: (Context, str, str, list[str]) -> None
        """``login`` names the authority, the certificate and the key. Without TLS they are empty."""
        self._context = context
        self.folder = folder.rstrip("/")
        self.url = url
        self.login = login
        self.embedded = self.has_v2 = self.has_v3 = False
        self.etcdctl = ""
        self.values = {}  # type: dict[str, str]  # What restore.sh needs to know besides.
        if not context.is_folder(self.folder + "/member"):
            raise ProbeError("absent", "etcd's data folder, %s, holds no member" % self.folder)

    def size(self):
        # type: () -> int
        paths = self._newest_snap() + self._logs() + [self.folder + "/member/snap/db", self.etcdctl]
        return sum(getattr(self._context.status(path), "st_size", 0) for path in paths)

    def _newest_snap(self):
        # type: () -> list[str]
        return self._of_member("snap", ".snap")[-1:] if self.has_v2 else []

    def _logs(self):
        # type: () -> list[str]
        logs = self._of_member("wal", ".wal") if self.has_v2 else []
        if self.has_v2 and not logs:
            raise ProbeError("absent", "etcd's log is not in %s/member/wal" % self.folder)
        return logs

    def _of_member(self, kind, ending):
        # type: (str, str) -> list[str]
        folder = "%s/member/%s/" % (self.folder, kind)
        return [folder + name for name in self._context.names_in(folder) if name.endswith(ending)]

    def back_up(self, destination, copy):
        # type: (str, Callable[[str, str], None]) -> dict[str, Any]
        """Copy the snap, the v3 store and the log, in that order.

        etcd starts only if the log is at least as new as the v3 store, and the v3 store at least as new as the snap.
        """
        summary = {"embedded": self.embedded, "v2": self.has_v2, "revision": None, "keys": None}  # type: dict[str, Any]
        if self.etcdctl:
            copy(self.etcdctl, "etcd/etcdctl")  # By the time of a restore, no container is running.
        # Without a v3 snapshot, the database holds only the list of members. That does not change, so a copy is safe.
        for path in self._newest_snap() + ([] if self.has_v3 else self._of_member("snap", "db")):
            copy(path, "etcd/member/snap/" + posixpath.basename(path))
        if self.has_v3:
            summary["revision"], summary["keys"] = self._snapshot(destination + "/" + SNAPSHOT)
        if self.has_v2 and not self.embedded:
            self._ask(2, "ls", "--quorum", "/")  # This read makes etcd flush its log, with all that is committed.
        for path in self._logs():
            copy(path, "etcd/member/wal/" + posixpath.basename(path))
        return summary

    def _snapshot(self, path):
        # type: (str) -> tuple[int, int]
        self._ask(3, "--command-timeout=%ds" % self._context.seconds_left(), "snapshot", "save", path)
        with self._context.open(path) as stream:
            head = stream.read(snapshot_file.HEAD_BYTES)
            flaw = snapshot_file.flaw_of(head, stream) if snapshot_file.is_snapshot(head) else "it is no database"
            if flaw:
                raise ProbeError("unproved", "etcd's snapshot cannot be restored: " + flaw)
            revision, keys = snapshot_file.keys_in(stream)
        question = ["get", "/", "--prefix", "--keys-only", "--limit=1", "--rev=%d" % (revision or 1), "-w", "json"]
        counted = json.loads(self._ask(3, "--command-timeout=60s", *question)).get("count", 0)
        if keys != counted:
            raise ProbeError("unproved", "etcd's snapshot holds %d keys, and etcd counts %d" % (keys, counted))
        return revision, keys

    def _ask(self, api, *arguments):
        # type: (int, *str) -> str
        names = ("--cacert", "--cert", "--key") if api == 3 else ("--ca-file", "--cert-file", "--key-file")
        options = ["%s=%s" % pair for pair in zip(names, self.login) if pair[1]] + ["--no-sync"] * (api == 2)
        command = [self.etcdctl, "--endpoints=" + self.url] + options + list(arguments)
        output = self._context.run(command, {"ETCDCTL_API": str(api)})
        if output.status != 0:
            cause = last_line(output.stderr.strip().partition("\n\n")[0])
            raise ProbeError("unreachable", "etcd at %s does not answer: %s" % (self.url, cause))
        return output.stdout


class _Member(Etcd):
    def __init__(self, context):
        # type: (Context) -> None
        settings = read_etcd_conf(context)

        def setting(*names):
            # type: (*str) -> str
            return next((settings["ETCD_" + name] for name in names if settings.get("ETCD_" + name)), "")

        url = (setting("ADVERTISE_CLIENT_URLS") or "http://localhost:2379").split(",")[0]
        login = [setting("TRUSTED_CA_FILE", "CA_FILE")]
        login += [setting("PEER_" + name, name) for name in ("CERT_FILE", "KEY_FILE")]
        super(_Member, self).__init__(context, setting("DATA_DIR") or "/var/lib/etcd", url, login)
        if setting("WAL_DIR"):
            raise ProbeError("unsupported", "etcd.conf sets ETCD_WAL_DIR, which the backup does not support")
        self.etcdctl = _etcdctl(context)
        self.has_v3 = context.exists(self.folder + "/member/snap/db")
        # A member that has lost its quorum may be behind the others, and fails this read.
        self.has_v2 = bool(self._ask(2, "ls", "--quorum", "/").strip()) or not self.has_v3
        members = re.findall(r"name=(\S*) peerURLs=(\S*) clientURLs=([^\s,]*)", self._ask(2, "member", "list"))
        own = next((member for member in members if member[2] in setting("ADVERTISE_CLIENT_URLS").split(",")), None)
        name, peers = own[:2] if own else (setting("NAME") or "default", "http://localhost:2380")
        others = " ".join(member[2] for member in members if member is not own)
        self.values = {"MEMBER_NAME": name, "PEER_URLS": peers, "OTHER_MEMBERS": others if own else ""}


class _Embedded(Etcd):
    def __init__(self, context, config):
        # type: (Context, dict[str, Any]) -> None
        def path(*keys):
            # type: (*str) -> str
            value = dig_text(config, *keys)
            return posixpath.join(context.config_base(), "master", value) if value else ""

        url = dig_text(config, "etcdClientInfo", "urls", 0) or ""
        login = [path("etcdClientInfo", key) for key in ("ca", "certFile", "keyFile")]
        super(_Embedded, self).__init__(context, path("etcdConfig", "storageDirectory"), url, login)
        self.embedded = self.has_v2 = True
        self.has_v3 = dig(config, "kubernetesMasterConfig", "apiServerArguments", "storage-backend") == ["etcd3"]
        self.etcdctl = _etcdctl(context) if self.has_v3 else ""


def _etcdctl(context):
    # type: (Context) -> str
    """Prefer the etcdctl beside the running etcd. /proc reaches it inside a container, whatever the runtime."""
    for process in ("/proc/" + name for name in context.names_in("/proc") if name.isdigit()):
        try:
            program = as_text(os.readlink(as_bytes(process + "/exe"))).replace(" (deleted)", "")
            is_the_hosts = os.readlink(process + "/ns/net") == os.readlink("/proc/self/ns/net")
        except OSError:  # The process is a kernel thread, or has just ended.
            continue
        beside = "%s/root%sctl" % (process, program)
        if program.endswith("/etcd") and is_the_hosts and context.is_file(beside):
            return beside
    installed = context.find_tool("etcdctl")
    if installed is None:
        raise ProbeError("missing_tool", "no etcdctl was found. Start etcd, or install the etcd rpm")
    return installed
