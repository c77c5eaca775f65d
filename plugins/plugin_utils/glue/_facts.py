# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The facts that the upgrade will have gathered by the time it reads a variable.

The facts are kept in the spool, and shown to one template at a time. Ansible never stores them, so none stays in
the run.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import os
import re

from ansible.utils.unsafe_proxy import wrap_var

from ._ansible_internals import variables_read_through
from ._references import ANY_FACT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator  # noqa: F401

    from ..use_cases._spool import Spool  # noqa: F401
    from ._references import Reach  # noqa: F401

_HARDWARE = re.compile(
    r"(ansible_)?(bios_|board_|chassis_|device|form_factor|lvm|mem|mounts|processor|product_|swap|system_vendor|uptime)"
)


def setup_arguments(reaches):
    # type: (Iterable[Reach]) -> dict[str, Any]
    """Ask setup only for what these variables need.

    facter and ohai would call cloud metadata, and facts.d runs code.
    """
    words = set(word for reach in reaches for word in reach.names | reach.keys)
    # Reading the hardware is slow, and hangs on a dead mount.
    hardware = ANY_FACT in words or any(_HARDWARE.match(word) for word in words)
    return {
        "gather_subset": ["network", "virtual"] + (["hardware"] if hardware else []),
        "fact_path": os.devnull,
        # ansible_env can hold passwords, which -vvv would print. Old releases take only one glob.
        "filter": "*" if words & {"ansible_env", "env"} else "*[!v]",
    }


def are_cached(variables):
    # type: (dict[str, Any]) -> bool
    return bool(variables.get("module_setup") or (variables.get("ansible_facts") or {}).get("module_setup"))


class Facts:
    def __init__(self, spool):
        # type: (Spool) -> None
        self._spool = spool
        self._answers = {}  # type: dict[str, dict[str, Any]]

    def answer(self, host):
        # type: (str) -> dict[str, Any]
        """Return {"facts": ...} or {"error": ...}. The result is empty for a host that was not asked."""
        if host not in self._answers:
            answer = self._spool.read("facts", host) or {}
            self._answers[host] = {"facts": _as_variables(answer["facts"])} if "facts" in answer else answer
        return self._answers[host]

    def added_to(self, variables, host):
        # type: (dict[str, Any], str) -> dict[str, Any]
        merged = dict(variables)
        merged.update(self.answer(host).get("facts", {}))
        return merged

    @contextlib.contextmanager
    def visible_in(self, hostvars):
        # type: (Any) -> Iterator[dict[str, Any]]
        """Let `hostvars` show the facts inside the block. Yield the hosts that were looked up, with their variables."""
        looked_up = {}

        def with_facts(host, variables):
            # type: (str, Any) -> Any
            if not isinstance(variables, dict):
                return variables
            looked_up[host] = variables
            return self.added_to(variables, host)

        with variables_read_through(hostvars, with_facts):
            yield looked_up


def _as_variables(gathered):
    # type: (dict[str, Any]) -> Any
    # ansible_local is empty only because facts.d was left alone.
    facts = dict((name, gathered[name]) for name in gathered if name.startswith(ANY_FACT) and name != "ansible_local")
    facts["ansible_facts"] = dict((name.replace(ANY_FACT, "", 1), value) for name, value in facts.items())
    return wrap_var(facts)  # A host's text is never a template.
