# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds and reads the files of an inventory, as Ansible does."""

import hashlib
import os
import re
from typing import Any, Collection, Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple, Union

from ._document import Entry
from ._ini import Ini
from ._yaml import Yaml

_LARGEST_FILE = 16 << 20
_EXTENSIONS = ("", ".yml", ".yaml", ".json")
_IGNORED = re.compile(r"\..*|(group|host)_vars|vars_plugins|.*(~|\.(orig|rej|cfg|retry|py[co]|bak|swp|rpm|md|txt|rst))")
_STARTS_AS_YAML = re.compile(r"(?:[ \t]*(?:#.*)?\r?\n)*(---|\S+:[ \t]*(#.*)?\r?\n)")

File = Union[Ini, Yaml]


class Found(NamedTuple):
    file: File
    entry: Entry
    layer: int  # 0 in an inventory, and then one more for each folder that may have group_vars.


def on_disk(path: str) -> bytes:
    """Under LANG=C, Python 3.6 cannot encode a name that is not ASCII."""
    return path.encode("utf-8", "surrogateescape")


def _names_in(folder: str) -> List[str]:
    try:
        return sorted(name.decode("utf-8", "surrogateescape") for name in os.listdir(on_disk(folder)))
    except OSError:
        return []


class Sources:
    def __init__(
        self, paths: Sequence[str], playbook_dir: Optional[str], groups: Collection[str], hosts: Collection[str]
    ) -> None:
        self.files: List[Tuple[int, File]] = []
        self.unread: List[str] = []  # Scripts, vaults and the like, in words.
        self._stamps: List[Any] = []
        folders = [path if os.path.isdir(on_disk(path)) else os.path.dirname(path) for path in paths]
        self.home = folders[0] if folders else None
        for path in paths:
            self._read_inventory(path)
        for layer, folder in enumerate(dict.fromkeys(filter(None, [*folders, playbook_dir])), 1):
            self._read_variables(layer, f"{folder}/group_vars", "group", groups)
            self._read_variables(layer, f"{folder}/host_vars", "host", hosts)

    @property
    def stamp(self) -> str:
        """It changes when a file does, and tells nothing of what the files hold."""
        return hashlib.sha256(ascii(self._stamps).encode()).hexdigest()[:16]

    def by_precedence(self) -> List[Found]:
        """Of two definitions that reach one host, the later wins."""
        depths = self._depths()

        def precedence(found: Found) -> Tuple[Any, ...]:
            group, layer = found.entry.group, found.layer
            if group is None:
                return (3, layer)
            return (0 if not layer else 1 if group == "all" else 2, layer, depths.get(group, 1), group)

        everything = [Found(file, entry, layer) for layer, file in self.files for entry in file.entries]
        return sorted(everything, key=precedence)

    def _depths(self) -> Dict[str, int]:
        depths, links = {"all": 0}, {link for _layer, file in self.files for link in file.children}
        for _round in range(len(links)):
            deeper = {
                child: depths.get(parent, 1) + 1
                for parent, child in links
                if depths.get(child, 1) <= depths.get(parent, 1)
            }
            if not deeper:
                break
            depths.update(deeper)
        return depths

    def _read_inventory(self, path: str) -> None:
        if os.path.isdir(on_disk(path)):
            for name in [name for name in _names_in(path) if not _IGNORED.fullmatch(name)]:
                self._read_inventory(f"{path}/{name}")
            return
        text = self._text_of(path)
        if text is None:
            return
        if text.startswith("#!") and os.access(on_disk(path), os.X_OK):
            self.unread.append("the inventory script " + path)
        elif re.search(r"(?m)^plugin *:", text) or text.lstrip().startswith("{"):
            self.unread.append(path)
        elif path.endswith(_EXTENSIONS[1:]) or _STARTS_AS_YAML.match(text):
            self.files.append((0, Yaml(_real(path), text)))
        else:
            self.files.append((0, Ini(_real(path), text)))

    def _read_variables(self, layer: int, folder: str, kind: str, owners: Collection[str]) -> None:
        names = set(_names_in(folder))
        stems = {name[: len(name) - len(ending)] for name in names for ending in _EXTENSIONS if name.endswith(ending)}
        for owner in sorted(stem for stem in stems if stem in owners):
            first = next(owner + ending for ending in _EXTENSIONS if owner + ending in names)  # Ansible reads no other.
            for path in _files_below(f"{folder}/{first}"):
                text = self._text_of(path)
                if text is not None:
                    self.files.append((layer, Yaml(_real(path), text, **{kind: owner})))

    def _text_of(self, path: str) -> Optional[str]:
        try:
            status = os.stat(on_disk(path))
            if not os.path.isfile(on_disk(path)) or status.st_size > _LARGEST_FILE:
                self.unread.append(path)
                return None
            with open(on_disk(path), "rb") as stream:
                text = stream.read().decode("utf-8", "surrogateescape")
        except OSError:
            return None  # Such as a list of hosts, which is given in the place of a file.
        self._stamps.append((path, status.st_size, status.st_mtime_ns))
        if text.startswith("$ANSIBLE_VAULT"):
            self.unread.append("the vaulted file " + path)
            return None
        return text

    def new_file(self, kind: str, owner: str) -> Optional[Yaml]:
        """A file for the variables of a group or a host, which hides no other from Ansible."""
        base = f"{self.home}/{kind}_vars/{owner}"
        if os.path.isdir(on_disk(base)):
            base += "/preflight"
        if not self.home or "/" in owner or any(os.path.lexists(on_disk(base + ending)) for ending in _EXTENSIONS):
            return None
        file = Yaml(_real(base + ".yml"), "", **{kind: owner})
        file.add_after(-1, ["---"])
        self.files.append((1, file))
        return file


def _files_below(path: str) -> Iterator[str]:
    if not os.path.isdir(on_disk(path)):
        yield path
    for name in _names_in(path):
        if not name.startswith(".") and not name.endswith("~") and os.path.splitext(name)[1] in _EXTENSIONS:
            yield from _files_below(f"{path}/{name}")


def _real(path: str) -> str:
    """patch refuses a link."""
    return os.path.realpath(on_disk(path)).decode("utf-8", "surrogateescape")
