# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads an etcd v3 snapshot: a BoltDB file, to which etcd appends its SHA-256. Not every host has etcdctl."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import struct

from ._layout import blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Iterator  # noqa: F401

HEAD_BYTES = 512

_MAGIC = struct.pack("<I", 0xED0CDAED)
_PAGE = struct.Struct("<QHHI")  # A page's number, its kind, its number of entries, and how many more pages it fills.
_META = struct.Struct("<8xI4xQ16xQQ")  # The size of a page, the root page, the number of pages, the transaction.
_BRANCH_ENTRY, _LEAF_ENTRY = struct.Struct("<8xQ"), struct.Struct("<4xIII")
_BUCKET = struct.Struct("<Q8x")  # A bucket's root page. If that is 0, the bucket's only page follows inline.
_BRANCH = 1
_HASH_BYTES = 32


def is_snapshot(head):
    # type: (bytes) -> bool
    return len(head) == HEAD_BYTES and head.startswith(_MAGIC, _PAGE.size)


def flaw_of(head, rest):
    # type: (bytes, IO[bytes]) -> str | None
    """Say why a snapshot cannot be restored. A copy of member/snap/db has no hash, so only its length is checked."""
    digest, size, tail = hashlib.sha256(), len(head), head
    for block in blocks(rest):
        size, tail = size + len(block), tail + block
        digest.update(tail[:-_HASH_BYTES])
        tail = tail[-_HASH_BYTES:]
    page_size, _root, pages, _transaction = _META.unpack_from(head, _PAGE.size)
    if size < page_size * pages or size % HEAD_BYTES not in (0, _HASH_BYTES):
        return "it is cut short"
    return "its hash is wrong" if size % HEAD_BYTES and digest.digest() != tail else None


def keys_in(stream):
    # type: (IO[bytes]) -> tuple[int, int]
    """Return the snapshot's last revision, and the number of keys below / that exist at that revision."""
    database, revision, keys = _Database(stream), 0, set()
    for name, record in database.bucket(b"key"):
        revision, key = struct.unpack_from(">Q", name)[0], _first_field(record)
        if name[17:] == b"t":  # This revision deleted the key.
            keys.discard(key)
        elif key.startswith(b"/"):
            keys.add(key)
    return revision, len(keys)


def _first_field(message):
    # type: (bytes) -> bytes
    """A record is a protobuf message that starts with the key: a tag, a length of 7 bits a byte, and the text."""
    length = 0
    for place, byte in enumerate(bytearray(message[1:6])):
        length |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            break
    return _part(message, place + 2, length)


def _part(content, start, length):
    # type: (bytes, int, int) -> bytes
    end = start + length
    return content[start:end]


class _Database:
    def __init__(self, stream):
        # type: (IO[bytes]) -> None
        self._stream = stream
        first = self._meta(0)
        newest = max(first, self._meta(first[0]), key=lambda meta: meta[-1])
        self._page_size, self._root = newest[:2]

    def _meta(self, offset):
        # type: (int) -> tuple[int, ...]
        self._stream.seek(offset + _PAGE.size)
        return _META.unpack(self._stream.read(_META.size))

    def _page(self, number):
        # type: (int) -> bytes
        self._stream.seek(number * self._page_size)
        page = self._stream.read(self._page_size)
        return page + self._stream.read(_PAGE.unpack_from(page)[3] * self._page_size)

    def bucket(self, name):
        # type: (bytes) -> Iterator[tuple[bytes, bytes]]
        value = dict(self._entries(self._page(self._root)))[name]
        (root,) = _BUCKET.unpack_from(value)
        return self._entries(self._page(root) if root else _part(value, _BUCKET.size, len(value)))

    def _entries(self, page):
        # type: (bytes) -> Iterator[tuple[bytes, bytes]]
        _number, kind, count, _more = _PAGE.unpack_from(page)
        for start in range(_PAGE.size, _PAGE.size + count * _LEAF_ENTRY.size, _LEAF_ENTRY.size):
            if kind & _BRANCH:
                for entry in self._entries(self._page(_BRANCH_ENTRY.unpack_from(page, start)[0])):
                    yield entry
            else:
                offset, key_size, value_size = _LEAF_ENTRY.unpack_from(page, start)
                yield _part(page, start + offset, key_size), _part(page, start + offset + key_size, value_size)
