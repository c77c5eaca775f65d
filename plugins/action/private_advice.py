# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Private: one task of the diagnose or the explain playbook."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..plugin_utils.glue._bridge import Refusal, ask
from ..plugin_utils.glue._diagnose import diagnose
from ..plugin_utils.glue._inventory import Inventory
from ..plugin_utils.glue._plain import plain
from ..plugin_utils.glue._run import new_spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        # type: (Any, Any) -> dict[str, Any]
        result = dict(super(ActionModule, self).run(tmp, task_vars), changed=False)
        try:
            answer = self._ask(plain(self._task.args["operation"]), task_vars)
            # The text is displayed and not returned, so that Ansible never holds a log's text as a variable.
            Display().display("\n".join([""] + answer["lines"] + [""]))
            if "refusal" in answer:
                raise Refusal(answer["refusal"])
        except Refusal as refusal:
            return dict(result, failed=True, msg="PRE-FLIGHT STOPPED  " + refusal.line)
        return dict(result, run=answer.get("checks"))

    def _ask(self, operation, task_vars):
        # type: (str, dict[str, Any]) -> Any
        inventory = Inventory(self._loader, task_vars, new_spool())
        inventory.open(dict(ask("needs"), groups=[]), [])
        if operation == "explain":
            return ask("explain", settings=inventory.settings(["checks"]))
        if operation == "confirm":
            return ask("confirm", **inventory.settings(["report_dir"]))
        settings = inventory.settings(["log", "phase", "report_dir", "target"])
        return diagnose(settings, has_cluster=bool(inventory.first_master))
