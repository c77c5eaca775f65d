# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that change the inventory, and any step as the report holds it.

The steps that change a host or the API are in module_utils/repair/, as the hosts run them.
"""

import re
from typing import Any, Dict, Iterable, List, Mapping, Optional, Union

from ...module_utils.repair import _step
from ...module_utils.repair._step import Step, step_from

_LONGEST_VALUE = 60
_STAYS_TEXT = re.compile(r"([A-Za-z_/]|-?\d+\.\d+\.)[^\s#;'\"]*")


def ini_value(value: Any) -> str:
    """Return the value as an INI inventory must spell it. Ansible reads such a value as a Python literal if it can."""
    if isinstance(value, str):
        return value if _STAYS_TEXT.fullmatch(value) and value not in ("True", "False", "None") else repr(value)
    # Ansible would keep `false` as text, which counts as true where a playbook omits the bool filter.
    return repr(value)


class _InInventory(Step):
    where = _step.IN_INVENTORY


class SetVariable(_InInventory):
    """Change the variable where it is set, or else add it to ``group``. With ``host``, set it for that host alone."""

    def __init__(self, name: str, value: Any, host: Optional[str] = None, group: str = "OSEv3") -> None:
        self.name, self.value, self.host, self.group = name, value, host, group

    def words(self) -> str:
        text = ini_value(self.value)
        assignment = f"{self.name}={text}" if len(text) <= _LONGEST_VALUE else self.name
        return f"Set {assignment}" + (f" for {self.host}" if self.host else "")


class RemoveVariable(_InInventory):
    """Remove the variable wherever the inventory sets it. With ``host``, remove it only for that host."""

    def __init__(self, name: str, host: Optional[str] = None) -> None:
        self.name, self.host = name, host

    def words(self) -> str:
        return f"Remove {self.name}" + (f" for {self.host}" if self.host else "")


class AddToGroup(_InInventory):
    def __init__(self, host: str, group: str) -> None:
        self.host, self.group = host, group

    def words(self) -> str:
        return f"Add {self.host} to [{self.group}]"


class MoveToGroup(_InInventory):
    def __init__(self, host: str, group: str, old_group: str) -> None:
        self.host, self.group, self.old_group = host, group, old_group

    def words(self) -> str:
        return f"Move {self.host} from [{self.old_group}] to [{self.group}]"


InventoryStep = Union[SetVariable, RemoveVariable, AddToGroup, MoveToGroup]
IN_INVENTORY = (SetVariable, RemoveVariable, AddToGroup, MoveToGroup)


def distinct(steps: Iterable[Step]) -> List[Step]:
    return list(dict.fromkeys(steps))


def as_data(step: Step) -> Dict[str, Any]:
    return {"kind": step.kind(), "where": step.where, "text": step.words(), "details": dict(vars(step))}


def from_data(data: Mapping[str, Any]) -> Any:
    return step_from(data["kind"], data["details"])
