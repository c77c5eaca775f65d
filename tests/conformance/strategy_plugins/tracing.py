"""The thrifty strategy, which also rehearses each task and logs what it evaluates. Python 2.7."""

from __future__ import absolute_import

import json
import os

from ansible.plugins.loader import strategy_loader
from rehearsal import Rehearsal

_Thrifty = strategy_loader.get("thrifty", class_only=True)


class StrategyModule(_Thrifty):
    def run(self, iterator, play_context):
        self._play = iterator._play
        return super(StrategyModule, self).run(iterator, play_context)

    def _execute(self, host, task, task_vars, play_context):
        rehearsal = Rehearsal(self._loader, task, task_vars, self._outranking(host, task), play_context)
        row = dict(rehearsal.describe(), host=host.name, play=self._play.hosts)
        with rehearsal.watching_hostvars() as row["hostvars"]:
            result = super(StrategyModule, self)._execute(host, task, task_vars, play_context)
        row.update(skipped=bool(result.get("skipped")), failed=bool(result.get("failed")))
        with open(os.environ["CONFORMANCE_TRACE"], "a") as stream:
            stream.write(json.dumps(row, default=lambda value: "%s" % (value,)) + "\n")
        return result

    def _outranking(self, host, task):
        """Return the names that the playbooks have set above the inventory, so that no site's value shows."""
        manager, role = self._variable_manager, task._role
        layers = [self._play.get_vars(), task.get_vars(), task.get_include_params(), manager._extra_vars]
        layers += [each.get_vars(include_params=False) for each in self._play.get_roles()]
        layers += [role.get_vars(task.get_dep_chain(), include_params=True)] if role else []
        caches = manager._fact_cache, manager._vars_cache, manager._nonpersistent_fact_cache
        return set().union(*layers + [cache.get(host.name, {}) for cache in caches])
