# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The base of the ad-hoc actions. Each action runs every stage of the checks for its own host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible.plugins.action import ActionBase

from ._bridge import Refusal
from ._plain import plain, without_unset
from ._run import Run, new_spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


class AdHocAction(ActionBase):
    GROUP = None  # type: str | None

    def run(self, tmp=None, task_vars=None):
        # type: (Any, Any) -> dict[str, Any]
        result = dict(super(AdHocAction, self).run(tmp, task_vars), changed=False)
        host, run = plain(task_vars["inventory_hostname"]), Run(self, task_vars, new_spool())
        try:
            if run.begin(self._options(), [host], ad_hoc=True):
                run.gather(host)
                run.prepare()
            if run.probe(host) is None:
                return dict(result, skipped=True, msg="This host is in none of the cluster's groups.")
            for request in run.delegated():
                run.delegate(request["key"], host)
            outcome = run.conclude()
        except Refusal as refusal:
            return dict(result, failed=True, msg=refusal.line)
        verdict = outcome["summary"]["verdict"]
        return dict(
            result,
            failed=verdict == "blocked",
            msg=outcome["lines"][0],
            verdict=verdict,
            verdict_lines=[line for line in outcome["lines"][1:] if line],
            findings=outcome["findings"],
            checks=outcome["checks"],
        )

    def _options(self):
        # type: () -> dict[str, Any]
        options = without_unset(plain(self._task.args))
        if self.GROUP and "checks" in options:
            raise Refusal("This action runs the group %s. To choose checks, use the action named check." % self.GROUP)
        return dict(options, checks=self.GROUP) if self.GROUP else options
