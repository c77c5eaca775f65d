# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Private: the gate's last task, which ends a blocked run that a failed task has not ended."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..plugin_utils.glue._stop import reason_to_stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_STATUS_OF_FAILED_HOSTS = 2


class _EndsABlockedRun:
    """Every strategy reads an action's BYPASS_HOST_LOOP in Ansible's own process, before it evaluates any `when`.

    Only there can a run be ended for good. A worker can only fail a task, which a `when` skips and a rescue forgives.
    """

    def __get__(self, instance, owner):
        # type: (Any, Any) -> bool
        reason = reason_to_stop()
        if reason:
            Display().error(reason, wrap_text=False)
            raise SystemExit(_STATUS_OF_FAILED_HOSTS)
        return False


class ActionModule(ActionBase):
    BYPASS_HOST_LOOP = _EndsABlockedRun()

    def run(self, tmp=None, task_vars=None):
        # type: (Any, Any) -> dict[str, Any]
        result = super(ActionModule, self).run(tmp, task_vars)
        return dict(result, failed=True, msg="PRE-FLIGHT STOPPED  The checks reached no verdict.")
