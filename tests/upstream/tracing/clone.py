"""A git clone of openshift-ansible, only ever read."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import Version, numbers

TAG_PREFIX = "openshift-ansible-"
# Fifteen tags of May 2017 took OpenShift's numbers, and so sort among builds that are months older than they are.
_MISNUMBERED = re.compile(r"3\.([34]\.1|5\.5)\.")
_ENTRY = re.compile(rb"(\d+) ([^\0]+)\0(.{20})", re.DOTALL)


class Tag(NamedTuple):
    name: str  # Without the prefix.
    commit: str
    tree: str


class Commit(NamedTuple):
    id: str
    tree: str
    parents: list[str]


class Folder(NamedTuple):
    folders: dict[str, str]
    files: dict[str, str]


def tag_order(name: str) -> tuple[Version, Version]:
    build, _, rpm_release = name.partition("-")
    return numbers(build), numbers(rpm_release)


class Clone:
    def __init__(self, path: Path, objects: subprocess.Popen) -> None:
        self._path = path
        self._objects = objects
        self.commit = cache(self._commit)
        self.folder = cache(self._folder)
        self.text = cache(self._text)
        self.history = cache(self._history)

    def tags(self) -> list[Tag]:
        """The builds of every release that an upgrade can reach, in rpm's order."""
        listed = self._git("tag", "--list", TAG_PREFIX + "3.*")
        names = [name.removeprefix(TAG_PREFIX) for name in listed]
        names = [name for name in names if numbers(name)[:2] in RELEASES and not _MISNUMBERED.match(name)]
        commits = {name: self.commit(f"refs/tags/{TAG_PREFIX}{name}^{{commit}}") for name in names}
        return [Tag(name, commits[name].id, commits[name].tree) for name in sorted(names, key=tag_order)]

    def _history(self, commit: str, *known: str) -> list[str]:
        """Newest first, without the history of the known commits."""
        return self._git("rev-list", "--topo-order", commit, "--not", *known)

    def _commit(self, name: str) -> Commit:
        commit, content = self._read(name)
        tree, *parents = re.findall(r"(?m)^(?:tree|parent) (\w+)$", content.partition(b"\n\n")[0].decode("latin-1"))
        return Commit(commit, tree, parents)

    def _folder(self, tree: str) -> Folder:
        """Without symbolic links: upstream's lead to folders that are read under their own names."""
        entries = [(mode, name.decode(), raw.hex()) for mode, name, raw in _ENTRY.findall(self._read(tree)[1])]
        return Folder(
            {name: child for mode, name, child in entries if mode == b"40000"},
            {name: child for mode, name, child in entries if mode.startswith(b"100")},
        )

    def _text(self, blob: str) -> str:
        return self._read(blob)[1].decode(errors="replace")

    def _read(self, name: str) -> tuple[str, bytes]:
        self._objects.stdin.write(name.encode() + b"\n")
        self._objects.stdin.flush()
        header = self._objects.stdout.readline().decode().split()
        if len(header) != 3:
            raise LookupError(f"{self._path} lacks the object {name}. Use a full clone.")
        return header[0], self._objects.stdout.read(int(header[2]) + 1)[:-1]

    def _git(self, *arguments: str) -> list[str]:
        return subprocess.check_output(["git", "-C", self._path, *arguments], text=True).split()


@contextmanager
def opened(path: Path) -> Iterator[Clone]:
    command = ["git", "-C", str(path), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as objects:
        yield Clone(path, objects)
