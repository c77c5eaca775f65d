# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The base classes of repair steps. Each kind of step is one class, with its fields, its description and its action.

A step names the state to reach, so taking it twice does no more than taking it once.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._machine import Machine  # noqa: F401

ON_HOST, IN_API, IN_INVENTORY = "host", "api", "inventory"
# The repair takes steps in this order, because a package needs its repository, and a service its package and files.
FILES, EDITS, EXCLUDES, REPOSITORIES, PACKAGES, UNITS, SERVICES, OBJECTS = range(8)


class Step:
    """The arguments of a subclass's constructor are its fields, and it keeps each under the same name."""

    where = ON_HOST
    order = FILES
    title = ""  # This names the task when the hosts' steps differ in their fields.
    exposes_openshift = False  # After such a step, yum may offer a newer OpenShift.
    protects_openshift = False  # Such a step hides OpenShift's rpms from yum.

    def words(self):
        # type: () -> str
        raise NotImplementedError

    @property
    def edits_file(self):
        # type: () -> bool
        return isinstance(self, FileStep)

    @classmethod
    def kind(cls):
        # type: () -> str
        return re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()

    def __repr__(self):
        # type: () -> str
        return "%s%r" % (type(self).__name__, sorted(vars(self).items()))

    def __eq__(self, other):
        # type: (object) -> bool
        return repr(self) == repr(other)

    def __hash__(self):
        # type: () -> int
        return hash(repr(self))


class FileStep(Step):
    """A step that gives one file new content or a new mode."""

    path = ""
    mode = None  # type: str | None
    replaces_link = False  # Other steps change the file that a link points to.
    harmless_line = None  # type: str | None  # A diff shows the lines that match this. In others it hides every value.

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        """Return the new content. ``content`` is None if there is no such file."""
        raise NotImplementedError

    def for_diff(self, content):
        # type: (bytes) -> bytes
        return content


class SettingStep(Step):
    """A step that changes something other than a file, through the host's own tools."""

    wanted = True  # type: Any
    is_reversible = False  # If true, undo calls write() with the earlier value.
    happens_once = False  # If true, only the journal can show that the step has been taken.

    def read(self, machine):
        # type: (Machine) -> Any
        return None

    def write(self, machine, value):
        # type: (Machine, Any) -> None
        raise NotImplementedError


def _kinds(base):
    # type: (type) -> Iterator[Any]
    for subclass in base.__subclasses__():
        yield subclass
        for kind in _kinds(subclass):
            yield kind


def step_from(kind, fields):
    # type: (str, dict[str, Any]) -> Any
    return next(each for each in _kinds(Step) if each.kind() == kind)(**fields)
