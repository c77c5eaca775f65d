# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""One host's inventory variables, read as the upgrade reads them."""

from typing import Any, Callable, Dict, List, Mapping

from ..basics._finding import ASSUMED, WARN, Finding, Fix, Undecided, cannot_tell, not_applicable

# inventory.templates shares this cause with each check that reads the broken variable.
BROKEN_TEMPLATE = "broken template"
BROKEN = ("lookup", "syntax", "plugin", "error", "vault")

_FIXES = {
    "facts": "Make `ansible -m setup` work on that host, or write the value out.",
    "limit": "Add that host to --limit, or write the value out.",
    "undefined": "Define what it refers to.",
    "vault": "Give the vault password with --ask-vault-pass.",
    None: "Define what it refers to, or give the vault password with --ask-vault-pass.",
}


def is_true(value: object) -> bool:
    """Ansible's ``bool`` filter."""
    return value in (True, 1) or str(value).lower() in ("yes", "on", "1", "true")


class Variables:
    def __init__(self, entry: Mapping[str, Any], may_be_evaluated: Callable[[str], bool] = bool) -> None:
        self._may_be_evaluated = may_be_evaluated
        self._values: Dict[str, Any] = entry.get("variables", {})
        self._unreadable: Dict[str, str] = entry.get("unreadable", {})
        self.obstacles: Dict[str, Dict[str, Any]] = entry.get("obstacles", {})

    def names(self) -> List[str]:
        return sorted(set(self._values) | set(self._unreadable))

    def defines(self, name: str) -> bool:
        return name in self._values or name in self._unreadable

    def can_read(self, name: str) -> bool:
        return name not in self._unreadable

    def get(self, *names: str, default: Any = None) -> Any:
        """The value of the first of these names that is defined."""
        for name in names:
            if name in self._unreadable:
                raise self._undecided(name)
            if name in self._values:
                return self._values[name]
        return default

    def text(self, *names: str) -> str:
        """Return the value as text. It is empty when unset, because most of the upgrade treats the two alike."""
        value = self.get(*names)
        return "" if value is None else str(value)

    def flag(self, *names: str, default: bool = False) -> bool:
        return is_true(self.get(*names, default=default))

    def _undecided(self, name: str) -> Undecided:
        obstacle = self.obstacles.get(name, {})
        kind, summary = obstacle.get("kind"), f"The variable {name} cannot be read: {self._unreadable[name]}."
        if kind == "not_probed":
            return not_applicable(summary)
        if kind == "later":
            return _known_later(name, obstacle["what"])
        if kind == "undefined" and not self._may_be_evaluated(name):
            breaks = "Nothing in this phase, which does not evaluate it. The checks that read it could not run."
            fix = Fix(_FIXES[kind])
            return Undecided(Finding(WARN, summary, breaks=breaks, fix=fix, cause=summary, cluster_wide=True))
        advice = _FIXES.get(kind, f"Correct the template of {name}.")
        cause = BROKEN_TEMPLATE if kind in BROKEN and kind != "vault" else ""
        return cannot_tell(summary, advice, breaks="The first task that reads it.", cause=cause, cluster_wide=True)


def _known_later(name: str, what: str) -> Undecided:
    """Warn of a variable whose value only the running upgrade knows. Nothing is wrong, so it must not block."""
    summary = f"The variable {name} refers to {what}, which is known only once the upgrade runs."
    finding = Finding(
        WARN,
        summary,
        breaks="Not known: the checks that read it could not run.",
        fix=Fix("To have it checked, write the value out, or make it from Ansible's facts."),
        evidence={ASSUMED: f"{name} could not be evaluated, and counts as acceptable."},
        cause=summary,
        cluster_wide=True,
    )
    return Undecided(finding)
