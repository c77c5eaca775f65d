# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Recognizes a backup that the site has taken, by reading the file to its end."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import gzip
import struct
import tarfile
import zipfile
import zlib

from . import _snapshot_file as snapshot_file
from ._layout import blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Iterator  # noqa: F401

ETCD, CONFIG = "etcd", "config"

_WANTED = {ETCD: "neither a snapshot of etcd nor its log", CONFIG: "no master-config.yaml"}
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
# Python 2.7 reports a gzip file that is cut short in several ways.
_DAMAGE = (EnvironmentError, EOFError, TypeError, struct.error, zlib.error, tarfile.TarError, zipfile.BadZipfile)
# After its length, the first record of etcd's log says that it is a checksum.
_LOG_START = b"\x08\x04\x10"


def flaw_of(stream, name, kind):
    # type: (IO[bytes], str, str) -> str | None
    """Say why this file is no backup of etcd, or of a master's configuration. It may be compressed, or an archive."""
    flaws = []
    try:
        for inner_name, inner in _files_in(stream, name):
            head = inner.read(snapshot_file.HEAD_BYTES)
            if kind == ETCD and snapshot_file.is_snapshot(head):
                flaws.append(snapshot_file.flaw_of(head, inner))
            elif _is_wanted(kind, inner_name, head):
                flaws.append(None)
    except _DAMAGE:
        return "it is damaged or cut short"
    except (RuntimeError, NotImplementedError):  # zipfile raises these.
        return "it is encrypted, or compressed in an unknown way"
    return next((flaw for flaw in flaws if flaw), None) if flaws else "it holds " + _WANTED[kind]


def _is_wanted(kind, name, head):
    # type: (str, str, bytes) -> bool
    if kind == ETCD:
        return name.endswith(".wal") and head.startswith(_LOG_START, 8)
    return name.rpartition("/")[2] == "master-config.yaml" and bool(head.strip())


def _files_in(stream, name):
    # type: (Any, str) -> Iterator[tuple[str, Any]]
    start = stream.read(len(_ZIP))
    stream.seek(0)
    if start == _ZIP:
        with zipfile.ZipFile(stream) as zipped:
            if zipped.testzip():
                raise zipfile.BadZipfile()
            for inner_name in zipped.namelist():
                yield inner_name, zipped.open(inner_name)
        return
    if start.startswith(_GZIP):
        stream = gzip.GzipFile(fileobj=stream, mode="rb")
    try:
        archive = tarfile.open(fileobj=stream, mode="r|*")  # noqa: SIM115
    except tarfile.TarError:
        stream.seek(0)
        yield name, stream
    else:
        with contextlib.closing(archive):
            for member in (member for member in archive if member.isfile()):
                inner = archive.extractfile(member)  # type: Any
                yield member.name, inner
                _read_to_end(inner)
                if inner.tell() < member.size:
                    raise EOFError()
    if start.startswith(_GZIP):  # gzip's checksum is at the end of the file.
        _read_to_end(stream)


def _read_to_end(stream):
    # type: (IO[bytes]) -> None
    for _block in blocks(stream):
        pass
