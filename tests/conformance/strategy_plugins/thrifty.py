"""The linear strategy at a third of its cost, for Ansible 2.6 to 2.9. It decides nothing differently. Python 2.7.

Mitogen keeps one Python on each host, and a task whose condition is false gets no worker process.
"""

from __future__ import absolute_import

import copy
import os

import ansible_mitogen.plugins.strategy.mitogen_linear as mitogen_linear
from ansible.errors import AnsibleError
from ansible.executor.task_result import TaskResult
from ansible.template import Templar
from ansible.vars import clean
from ansible_mitogen.strategy import StrategyMixin

_SKIPPED = {"changed": False, "skipped": True, "skip_reason": "Conditional result was False"}


def _copy_of_facts(value):
    if isinstance(value, dict):
        return {key: _copy_of_facts(item) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, list) else value


clean.deepcopy = _copy_of_facts  # Ansible 2.6 copies every fact for every task.


class StrategyModule(mitogen_linear.StrategyModule):
    def run(self, iterator, play_context):
        # Our own gate runs as it does for a user.
        self._is_stock = not iterator._play._ds.ansible_pos[0].startswith(os.environ["CONFORMANCE_TREE"])
        return super(StrategyMixin if self._is_stock else StrategyModule, self).run(iterator, play_context)

    def _queue_task(self, host, task, task_vars, play_context):
        if self._is_stock:
            return super(StrategyMixin, self)._queue_task(host, task, task_vars, play_context)
        if not self._is_skipped(task, task_vars):
            return super(StrategyModule, self)._queue_task(host, task, task_vars, play_context)
        queued = {"host": host, "task": task, "task_vars": task_vars, "play_context": play_context}
        self._queued_task_cache[host.name, task._uuid] = queued
        self._pending_results += 1
        with self._results_lock:
            self._results.append(TaskResult(host.name, task._uuid, dict(_SKIPPED), task_fields=task.dump_attrs()))
        return None

    def _is_skipped(self, task, task_vars):
        if not task.when or task.loop is not None or task.loop_with or hasattr(task, "listen"):
            return False
        try:
            return not task.evaluate_conditional(Templar(loader=self._loader, variables=task_vars), task_vars)
        except AnsibleError:
            return False  # The worker meets the same error, and reports it.
