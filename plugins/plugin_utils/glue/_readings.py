# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lets the running Ansible read an inventory again, as it is or with other texts in the place of its files.

The other texts stay in memory, so no secret of the inventory is written anywhere. Like _ansible_internals.py, this file
goes beyond Ansible's plugin interface, which has no way to read an inventory.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import contextlib
import os
import shutil
import tempfile

from ansible import constants
from ansible.errors import AnsibleError
from ansible.plugins.action import display
from ansible.release import __version__ as ansible_version

from ..inventory_files._steps import LOCALHOST
from ._ansible_internals import raw_variables
from ._plain import plain
from ._references import References

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401

# Ansible 2.3 takes one source, and stops by itself if it cannot parse that.
HAS_ONE_SOURCE = ansible_version.startswith("2.3.")
# These follow from the groups, which are compared by themselves, or from the place of the files.
_DERIVED = frozenset(["groups", "group_names", "inventory_dir", "inventory_file", "ansible_inventory_sources"])

# `name` is the path by which Ansible reached the file, and `path` has no link in it: `patch` refuses one.
File = collections.namedtuple("File", "name path text is_vaulted is_inventory")


def inventory_sources(hostvars):
    # type: (Any) -> list[str]
    """Return the inventory's sources. Before Ansible 2.5, no variable lists them."""
    inventory = hostvars._inventory
    return [plain(source) for source in ([inventory.host_list] if HAS_ONE_SOURCE else inventory._sources) if source]


def parsed_in_this_run(hostvars):
    # type: (Any) -> list[str] | None
    """Return the sources that Ansible has parsed, or None on 2.9 and earlier, which keep no record."""
    record = getattr(hostvars._inventory._inventory, "processed_sources", None)
    return None if record is None else [plain(source) for source in record if source]


def parse(hostvars, loader, sources, parsed=None):
    # type: (Any, Any, list[str], list[str] | None) -> tuple[Any, dict[str, bool]]
    """A new inventory, and whether Ansible could parse each of its files. Given `parsed`, Ansible only lists them."""
    outcomes = collections.OrderedDict()  # type: dict[str, bool]
    manager = type(hostvars._inventory)  # type: Any

    class Watched(manager):
        def parse_source(self, source, *arguments, **options):
            # type: (Any, *Any, **Any) -> Any
            path = plain(source)
            if os.path.isdir(path.encode("utf-8")):
                return manager.parse_source(self, source, *arguments, **options)
            is_parsed = manager.parse_source(self, source, *arguments, **options) if parsed is None else path in parsed
            outcomes[path] = is_parsed is True
            return is_parsed

    with _without_warnings():
        return Watched(loader, list(sources)), outcomes


@contextlib.contextmanager
def _without_warnings():
    # type: () -> Iterator[None]
    """Silence Ansible's warnings. The user has seen those about the inventory, and those about a copy would mislead."""
    kind = type(display)  # Outside Ansible's own commands, old releases have several displays.
    originals = dict((name, vars(kind)[name]) for name in ("warning", "error_as_warning") if name in vars(kind))
    for name in originals:
        setattr(kind, name, lambda *arguments, **options: None)
    try:
        yield
    finally:
        for name, method in originals.items():
            setattr(kind, name, method)


def _copy(original, **attributes):
    # type: (Any, **Any) -> Any
    """Make a shallow copy. copy.copy would use the class's pickling, which drops attributes."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **attributes)
    return copy


def _real(path):
    # type: (str) -> Any
    return plain(os.path.realpath(path.encode("utf-8")))


class Reading:
    """Every host's variables and groups. Raises AnsibleError if Ansible cannot parse all of the inventory."""

    def __init__(self, hostvars, context, texts, new_files=None):
        # type: (Any, dict[str, Any], dict[str, str], dict[str, str] | None) -> None
        """`texts` stand in for files that exist. `new_files` lie in the host_vars or group_vars of `self.home`."""
        self._texts, self._given = texts, context["sources"]
        last = self._given[-1]
        home = last if os.path.isdir(last.encode("utf-8")) else os.path.dirname(last)
        self.home = home and _real(home)
        self.files = collections.OrderedDict()  # type: dict[str, File]
        self.sources = []  # type: list[str]
        loader = _copy(hostvars._loader, _FILE_CACHE={})
        loader._get_file_contents = self._watching(loader._get_file_contents)
        loader.set_basedir(context["playbook_dir"] or loader.get_basedir())
        manager = _copy(hostvars._variable_manager, _loader=loader)
        with _without_warnings(), _folder_with(new_files or {}, self.home) as folder:
            read = self._read_2_3 if HAS_ONE_SOURCE else self._read
            inventory = manager._inventory = read(hostvars, loader, manager, folder)
            self._take_groups(inventory)
            view = type(hostvars)(inventory, manager, loader)
            self._raw = dict((host, _own(raw_variables(view, host))) for host in set(self.groups["all"] + [LOCALHOST]))
        self._plain = {}  # type: dict[int, Any]
        self._references = None  # type: References | None
        self.variables = dict(
            (host, dict((name, self._value(value)) for name, value in raw.items())) for host, raw in self._raw.items()
        )

    def _watching(self, get_file_contents):
        # type: (Callable[[Any], Any]) -> Callable[[Any], Any]
        """Wrap the one method through which Ansible's parsers and its vars plugin read every file."""

        def read(name):
            # type: (Any) -> Any
            content, is_not_vaulted = get_file_contents(name)
            path = _real(plain(name))
            text = self._texts.get(path, plain(content))
            self.files.setdefault(path, File(plain(name), path, text, not is_not_vaulted, self._is_source(plain(name))))
            return text.encode("utf-8"), is_not_vaulted

        return read

    def _is_source(self, name):
        # type: (str) -> bool
        folders = [source.rstrip("/") + "/" for source in self._given if name.startswith(source.rstrip("/") + "/")]
        parts = name[len(folders[0]) :].split("/") if folders else ["host_vars"]
        return name in self._given or not set(parts).intersection(["group_vars", "host_vars"])

    def _read(self, hostvars, loader, _manager, folder):
        # type: (Any, Any, Any, str | None) -> Any
        inventory, outcomes = parse(hostvars, loader, self._given)
        if not outcomes or not all(outcomes.values()):
            raise AnsibleError("A source was not parsed.")
        self.sources = [_real(path) for path in outcomes]
        inventory._sources += [folder] if folder else []  # From here on, Ansible only looks for variables there.
        return inventory

    def _read_2_3(self, hostvars, loader, manager, folder):
        # type: (Any, Any, Any, str | None) -> Any
        manager._host_vars_files, manager._group_vars_files = {}, {}
        inventory = type(hostvars._inventory)(loader, manager, self._given[0])
        for kind, add in (("group_vars", manager.add_group_vars_file), ("host_vars", manager.add_host_vars_file)):
            for name in os.listdir(os.path.join(folder, kind)) if folder else ():
                add(os.path.join(str(folder), kind, name), loader)
        inventory.set_playbook_basedir(loader.get_basedir())
        self.sources = [_real(path) for path in self._given if os.path.isfile(path.encode("utf-8"))]
        return inventory

    def _take_groups(self, inventory):
        # type: (Any) -> None
        groups = [(plain(name), group) for name, group in inventory.groups.items()]
        self.groups = dict((name, [plain(host.name) for host in group.get_hosts()]) for name, group in groups)
        named = [(name, group) for name, group in groups if name not in ("all", "ungrouped")]
        self.listings = set((name, plain(host.name)) for name, group in named for host in group.hosts)
        self.children = set((name, plain(child.name)) for name, group in named for child in group.child_groups)
        self.is_localhost_implicit = LOCALHOST not in self.groups["all"]

    def _value(self, value):
        # type: (Any) -> Any
        """Hosts share their groups' values, so each is converted once."""
        if id(value) not in self._plain:
            try:
                self._plain[id(value)] = plain(value)
            except AnsibleError:  # It is vaulted, and no password opens it.
                self._plain[id(value)] = None
        return self._plain[id(value)]

    def references(self, host):
        # type: (str) -> list[tuple[str, Any]]
        """Each of the host's variables that holds a template, with all that it refers to."""
        if self._references is None:
            self._references = References()
            self._templated = dict((name, self._references.learn(raw)) for name, raw in self._raw.items())
        return [(name, self._references.reach(name, self._raw[host])) for name in sorted(self._templated.get(host, ()))]


def _own(variables):
    # type: (dict[str, Any]) -> dict[str, Any]
    return dict((plain(name), value) for name, value in variables.items() if name not in _DERIVED)


@contextlib.contextmanager
def _folder_with(files, home):
    # type: (dict[str, str], str) -> Iterator[str | None]
    """Write the new files into a folder, because Ansible looks for them on the disk.

    They hold only what the patch adds.
    """
    if not files:
        yield None
        return
    folder = tempfile.mkdtemp(dir=constants.DEFAULT_LOCAL_TMP)
    try:
        for kind in ("group_vars", "host_vars"):
            os.mkdir(os.path.join(folder, kind))
        for path, text in files.items():
            with open((folder + path[len(home) :]).encode("utf-8"), "wb") as stream:
                stream.write(text.encode("utf-8"))
        yield folder
    finally:
        shutil.rmtree(folder)
