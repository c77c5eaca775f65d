"""Lets the real probes' file readers see a lab host's files."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.lab.contents import File, Symlink, rendered
from tests.lab.openshift import units


def entry_of(host, path):
    """What the host holds at a path, with links followed."""
    entry = host.files.get(path)
    return entry_of(host, entry.target) if isinstance(entry, Symlink) else entry


def unit_of(host, name):
    """The file of a systemd unit, in the order in which systemd looks."""
    entries = (host.files.get(f"{folder}/{name}.service") for folder in (units.LOCAL, units.PACKAGED))
    return next(filter(None, entries), None)


def content_of(host, path):
    file = rendered(path, entry_of(host, path))
    return file.content if isinstance(file, File) else None


@contextmanager
def files_of(host):
    with patch("plugins.module_utils.host._files.read_bytes", lambda path: content_of(host, path)):
        yield
