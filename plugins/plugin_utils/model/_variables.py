# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""One host's inventory variables, read as the upgrade reads them."""

import re
from typing import Any, Callable, Dict, List, Mapping, Optional

from .._finding import cannot_tell

# The glue leaves such a mark where a value refers to a fact. No facts are gathered, so the survey fills it in.
_FACT_MARKS = re.compile(r"<fact:(\w+)>")


def is_true(value: object) -> bool:
    """Ansible's ``bool`` filter."""
    return value in (True, 1) or str(value).lower() in ("yes", "on", "1", "true")


class Variables:
    def __init__(self, entry: Mapping[str, Any], fact: Optional[Callable[[str], str]] = None) -> None:
        self._values: Dict[str, Any] = entry.get("variables", {})
        self._unreadable: Dict[str, str] = entry.get("unreadable", {})
        self._fact = fact

    def names(self) -> List[str]:
        return sorted(set(self._values) | set(self._unreadable))

    def defines(self, name: str) -> bool:
        return name in self._values or name in self._unreadable

    def refer_to_facts(self) -> bool:
        return any(isinstance(value, str) and _FACT_MARKS.search(value) for value in self._values.values())

    def get(self, *names: str, default: Any = None) -> Any:
        """The value of the first of these names that is defined."""
        for name in names:
            if name in self._unreadable:
                raise cannot_tell(
                    f"The variable {name} cannot be read: {self._unreadable[name]}.",
                    "Define what it refers to, or give the vault password with --ask-vault-pass.",
                    breaks="The first task that reads it.",
                    cluster_wide=True,
                )
            if name in self._values:
                return self._with_facts(self._values[name])
        return default

    def text(self, *names: str) -> str:
        """Empty when unset, as most of the upgrade treats an empty value."""
        value = self.get(*names)
        return "" if value is None else str(value)

    def flag(self, *names: str, default: bool = False) -> bool:
        return is_true(self.get(*names, default=default))

    def _with_facts(self, value: Any) -> Any:
        fact = self._fact
        if fact is None or not isinstance(value, str):
            return value
        return _FACT_MARKS.sub(lambda mark: fact(mark.group(1)), value)
