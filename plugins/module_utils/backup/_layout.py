# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the backup playbook writes on a host, and what it calls its files."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Iterator  # noqa: F401

DEFAULT_DIR = "/var/lib/ocp-upgrade-backup"
LATEST = "latest-%s"  # A link to the newest backup that was taken while the whole cluster ran this release.
UNFINISHED = ".unfinished"  # A folder's name has this ending until all its files are verified.

SCHEMA = 1
MANIFEST = "manifest.json"
CHECKSUMS = "SHA256SUMS"
CONFIG = "config.tar.gz"
SYSTEM = "system.tar.gz"
SNAPSHOT = "etcd/snapshot.db"
SCRIPT = "restore.sh"

_BLOCK = 1 << 20


def blocks(stream):
    # type: (IO[bytes]) -> Iterator[bytes]
    return iter(lambda: stream.read(_BLOCK), b"")


def described(stream):
    # type: (IO[bytes]) -> dict[str, Any]
    """Return a file's entry in the manifest."""
    digest, size = hashlib.sha256(), 0
    for block in blocks(stream):
        digest.update(block)
        size += len(block)
    return {"bytes": size, "sha256": digest.hexdigest()}
