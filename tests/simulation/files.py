"""A lab host's files."""

from tests.lab.contents import File, Symlink, rendered


def entry_of(host, path):
    """What the host holds at a path, with links followed."""
    entry = host.files.get(path)
    return entry_of(host, entry.target) if isinstance(entry, Symlink) else entry


def content_of(host, path):
    file = rendered(path, entry_of(host, path))
    return file.content if isinstance(file, File) else None
