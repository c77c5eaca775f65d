# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Private: one task of the preflight role, or of the replay playbook."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ansible import constants
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..plugin_utils.glue._bridge import Refusal
from ..plugin_utils.glue._plain import plain, without_unset
from ..plugin_utils.glue._play import failure_ends_the_run, hosts_of_play, in_lockstep
from ..plugin_utils.glue._run import Run, new_spool
from ..plugin_utils.glue._stop import order_stop, reason_to_stop
from ..plugin_utils.use_cases._spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_PROGRESS_FROM = 20
_PROGRESS_LINES = 10
_OPERATIONS_ON_HOSTS = ("facts", "probe", "delegate")
_STOPPED = "PRE-FLIGHT STOPPED  "
_UNEVEN_CONDITION = (
    "A `when` on the checks is true for %s, and false for the play's first host, which prepares them. "
    "Use a condition that is the same for every host, such as a variable that is given with -e."
)


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        # type: (Any, Any) -> dict[str, Any]
        result = dict(super(ActionModule, self).run(tmp, task_vars), changed=False)
        arguments = plain(self._task.args)
        if reason_to_stop():
            return dict(result, skipped=True)
        try:
            return dict(result, **self._operate(arguments, task_vars))
        except Refusal as refusal:
            return dict(result, **self._stopped(refusal.line))
        except Exception as error:
            # The verdict reports a host's missing answer. For any other crash, a rescue must not let the run go on.
            if arguments["operation"] in _OPERATIONS_ON_HOSTS or failure_ends_the_run(self._task):
                raise
            return dict(result, **self._stopped("The checks failed with %r." % (error,)))

    def _operate(self, arguments, task_vars):
        # type: (dict[str, Any], dict[str, Any]) -> Any
        overrides = without_unset({"phase": arguments.get("phase")})
        if arguments["operation"] == "replay":
            return self._shown(Run(self, task_vars, new_spool()).replay(overrides))
        if arguments["operation"] == "prepare":
            return self._prepare(task_vars, overrides)
        if "spool" not in task_vars.get("preflight_private_run", {}):
            order_stop(_STOPPED + _UNEVEN_CONDITION % plain(task_vars["inventory_hostname"]))
            return {"skipped": True}
        return self._continue(arguments, task_vars)

    def _stopped(self, reason):
        # type: (str) -> dict[str, Any]
        """Return the result of a stopped run.

        If a rescue would catch a failure, the task succeeds instead, so that the run reaches the gate's last task.
        """
        order_stop(_STOPPED + reason)
        return {"failed": failure_ends_the_run(self._task), "msg": _STOPPED + reason}

    def _shown(self, outcome):
        # type: (dict[str, Any]) -> dict[str, Any]
        # The verdict is displayed directly, because the callback would print a result as escaped JSON.
        Display().display("\n".join([""] + outcome["lines"] + [""]))
        message = outcome.get("message", "")  # Only a blocked run has one.
        if message:
            order_stop(message)
        fails = bool(message) and failure_ends_the_run(self._task)
        return {"summary": outcome["summary"], "message": message, "passed": not message, "fail_the_gate": fails}

    def _prepare(self, task_vars, overrides):
        # type: (dict[str, Any], dict[str, Any]) -> Any
        """Under the free strategy every host comes here, and all but the first join the run that is open."""
        shared = Spool(constants.DEFAULT_LOCAL_TMP)
        with shared.lock("preflight"):
            run = shared.read("preflight", "open") if not in_lockstep(self._task) else None
            if run is None or Spool(run["spool"]).has("once", "conclude"):
                spool = new_spool()
                needs_facts = Run(self, task_vars, spool).begin(overrides, hosts_of_play(task_vars))
                first_master = plain(task_vars["groups"]["masters"][0])
                run = {"spool": spool.folder, "needs_facts": needs_facts, "first_master": first_master}
                shared.write("preflight", "open", run)
        return run

    def _continue(self, arguments, task_vars):
        # type: (dict[str, Any], dict[str, Any]) -> Any
        # This is not an argument, because Ansible would compile an argument's template again for every host.
        spool = Spool(plain(task_vars["preflight_private_run"]["spool"]))
        run = Run(self, task_vars, spool)
        if arguments["operation"] == "facts":
            run.gather(plain(task_vars["inventory_hostname"]))
            return {}
        if arguments["operation"] == "prepare_with_facts":
            spool.once("prepare", lambda: self._after_all_facts(run, arguments["host"]))
            return {}
        if arguments["operation"] == "probe":
            request = run.probe(plain(task_vars["inventory_hostname"]))
            return _progress(spool.count("probed"), request["of"]) if request else {"skipped": True}
        if arguments["operation"] == "prepare_delegated":
            return {"delegations": spool.once("delegated", lambda: self._after_every_host(run))}
        if arguments["operation"] == "delegate":
            key, host = arguments["key"], arguments["host"]
            spool.once("delegate %s on %s" % (key, host), lambda: run.delegate(key, host))
            return {}
        return spool.once("conclude", lambda: self._shown(run.conclude()))

    def _after_all_facts(self, run, first_master):
        # type: (Run, str) -> None
        self._wait_for(run.spool, run.spool.read("run", "facts"), "facts-request", "facts")
        # Gather even outside --limit, because every host's checks read the first master's variables.
        run.gather(first_master)
        run.prepare()

    def _after_every_host(self, run):
        # type: (Run) -> Any
        self._wait_for(run.spool, run.spool.read("run", "hosts"), "request", "answer")
        return run.delegated()

    def _wait_for(self, spool, hosts, request, answer):
        # type: (Spool, list[str], str, str) -> None
        """Under the free strategy, wait for the other hosts for as long as answers keep coming.

        A missing answer blocks.
        """
        waiting = [] if in_lockstep(self._task) else hosts
        patience = spool.read(request, waiting[0])["timeout"] + 5 if waiting else 0
        deadline = time.time() + patience
        while waiting and time.time() < deadline and not reason_to_stop():
            time.sleep(0.1)
            still = [host for host in waiting if not spool.has(answer, host)]
            deadline = time.time() + patience if len(still) < len(waiting) else deadline
            waiting = still


def _progress(done, total):
    # type: (int, int) -> dict[str, Any]
    if total >= _PROGRESS_FROM and done * _PROGRESS_LINES // total > (done - 1) * _PROGRESS_LINES // total:
        Display().display("Probed %d of %d hosts" % (done, total))
    return {}
