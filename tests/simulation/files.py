"""Lets the real probes' file readers see a lab host's files."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.lab.contents import File, Symlink, rendered


def entry_of(host, path):
    """What the host holds at a path, with links followed."""
    entry = host.files.get(path)
    return entry_of(host, entry.target) if isinstance(entry, Symlink) else entry


def content_of(host, path):
    file = rendered(path, entry_of(host, path))
    return file.content if isinstance(file, File) else None


@contextmanager
def files_of(host):
    with patch("plugins.module_utils._files.read_bytes", lambda path: content_of(host, path)):
        yield
