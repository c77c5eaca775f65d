# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that a fix is made of. The reports, repair.yml and inventory.patch are all written from them.

A step names the state to reach, so taking it twice does no more than taking it once.
"""

from typing import Any, Iterable, List, Mapping, NamedTuple, Optional, Union

# On the finding's host.


class SwitchRepository(NamedTuple):
    repository: str
    enabled: bool
    manager: str  # yum, dnf or subscription-manager.
    path: Optional[str] = None  # The file that defines it, if that is ours to edit.


class InstallPackage(NamedTuple):
    name: str
    manager: str  # yum or dnf.
    latest: bool = False


class SwitchExcluder(NamedTuple):
    name: str
    excluding: bool
    path: str  # The package manager's configuration, which the excluder edits.


class ReplaceText(NamedTuple):
    """Within single lines. The pattern and the replacement mean the same to Python and to ``sed -r``."""

    path: str
    pattern: str
    replacement: str
    purpose: str  # Such as "Comment out listen-address".
    private: bool = False  # The file holds secrets, which --diff must not show.


class SetJsonKey(NamedTuple):
    path: str
    section: str
    key: Optional[str]  # None stands for the whole section.
    value: Any  # None removes the key.


class WriteFile(NamedTuple):
    path: str
    content: str
    mode: str = "0644"
    private: bool = False


class CopyFile(NamedTuple):
    source: str
    path: str
    mode: str = "0600"


class SetMode(NamedTuple):
    path: str
    mode: str


class SetSelinuxType(NamedTuple):
    path: str
    type: str


class UnmaskService(NamedTuple):
    unit: str


class StartService(NamedTuple):
    unit: str
    enabled: bool = False  # Also start it at boot.


class RestartService(NamedTuple):
    unit: str


class SetHostname(NamedTuple):
    name: str


class RefreshFacts(NamedTuple):
    """Replace those that Ansible has cached for the host."""


# In the API, through a master.


class PatchObject(NamedTuple):
    kind: str
    name: str
    patch: Mapping[str, Any]  # A JSON merge patch of one field.


class CreateObject(NamedTuple):
    kind: str  # As oc takes it.
    manifest: Mapping[str, Any]


# In the inventory.


class SetVariable(NamedTuple):
    """Changed where the inventory sets it, or else added to ``group``. With ``host``, set for that host alone."""

    name: str
    value: Any
    host: Optional[str] = None
    group: str = "OSEv3"


class RemoveVariable(NamedTuple):
    """Wherever the inventory sets it, or with ``host`` wherever it sets it for that host."""

    name: str
    host: Optional[str] = None


class AddToGroup(NamedTuple):
    host: str
    group: str


class MoveToGroup(NamedTuple):
    host: str
    group: str
    old_group: str


HostStep = Union[
    SwitchRepository,
    InstallPackage,
    SwitchExcluder,
    ReplaceText,
    SetJsonKey,
    WriteFile,
    CopyFile,
    SetMode,
    SetSelinuxType,
    UnmaskService,
    StartService,
    RestartService,
    SetHostname,
    RefreshFacts,
]
ApiStep = Union[PatchObject, CreateObject]
InventoryStep = Union[SetVariable, RemoveVariable, AddToGroup, MoveToGroup]
Step = Union[HostStep, ApiStep, InventoryStep]

IN_API = (PatchObject, CreateObject)
IN_INVENTORY = (SetVariable, RemoveVariable, AddToGroup, MoveToGroup)


def distinct(steps: Iterable[Step]) -> List[Step]:
    """As tuples, steps of two kinds may be equal, and some cannot be hashed."""
    return list({repr(step): step for step in steps}.values())
