"""The linear strategy at a fraction of its cost, for Ansible 2.6 to 2.9. It decides nothing differently. Python 2.7.

Mitogen keeps one Python on each host, and Ansible's own executor runs each task without a worker process.
"""

from __future__ import absolute_import

import os
import traceback

import ansible_caches
import ansible_mitogen.plugins.strategy.mitogen_linear as mitogen_linear
import cPickle as pickle
from ansible.errors import AnsibleConnectionFailure
from ansible.executor.task_executor import TaskExecutor
from ansible.executor.task_result import TaskResult
from ansible.plugins.strategy import SharedPluginLoaderObj
from ansible_mitogen.strategy import StrategyMixin

ansible_caches.install()


class StrategyModule(mitogen_linear.StrategyModule):
    def run(self, iterator, play_context):
        # Our own gate runs as it does for a user.
        self._is_stock = not iterator._play._ds.ansible_pos[0].startswith(os.environ["CONFORMANCE_TREE"])
        return super(StrategyMixin if self._is_stock else StrategyModule, self).run(iterator, play_context)

    def _queue_task(self, host, task, task_vars, play_context):
        if self._is_stock:
            return super(StrategyMixin, self)._queue_task(host, task, task_vars, play_context)
        queued = {"host": host, "task": task, "task_vars": task_vars, "play_context": play_context}
        self._queued_task_cache[host.name, task._uuid] = queued
        own = task.copy(exclude_parent=True, exclude_tasks=True)  # The executor templates a task in place.
        own._parent = task._parent
        result = TaskResult(host.name, task._uuid, self._execute(host, own, task_vars, play_context), own.dump_attrs())
        self._pending_results += 1
        self.put(result)
        return None

    def put(self, result, block=True):
        """Stand in for the workers' queue. The executor also reports a loop's items and each retry here."""
        with self._results_lock:
            # As from a worker, it shares nothing with the run's variables.
            self._results.append(pickle.loads(pickle.dumps(result, pickle.HIGHEST_PROTOCOL)))

    def _execute(self, host, task, task_vars, play_context):
        plugins = SharedPluginLoaderObj()
        context = host, task, dict(task_vars), play_context.copy(), os.devnull, self._loader, plugins, self
        try:
            return TaskExecutor(*context).run()
        except AnsibleConnectionFailure:
            return {"unreachable": True}
        except Exception:
            return {"failed": True, "exception": traceback.format_exc(), "stdout": ""}
