"""Evaluates a task without running it: as it is, and with other values for the variables that it reads. Python 2.7."""

from __future__ import absolute_import

import contextlib
import io
import re

from ansible.executor.task_executor import TaskExecutor
from ansible.plugins.strategy import SharedPluginLoaderObj
from ansible.template import Templar
from ansible.template.vars import AnsibleJ2Vars
from ansible.vars.hostvars import HostVarsVars

SAMPLES = {"text": "some text", "number": 7, "boolean": True, "null": None, "list": ["a"], "mapping": {"a": "b"}}
SWITCHES = {"true": True, "false": False, "set": "some text"}
_NOT_A_SITES = re.compile(
    r"ansible_(?!service_broker)|inventory_|[_lgr]_|_"
    r"|(item|omit|groups|group_names|hostvars|vars|lookup|query|range|dict|role_path|playbook_dir|play_hosts)$"
)
_MOST_ITEMS = 40
_trials = {}  # Each expression is tried once with each value of each variable.
_gates = {}  # By the place of an include, what its conditions depend on.


@contextlib.contextmanager
def _replaced(owner, name, function):
    original = owner.__dict__[name]
    setattr(owner, name, lambda self, key: function(original, self, key))
    try:
        yield
    finally:
        setattr(owner, name, original)


class Rehearsal:
    def __init__(self, loader, task, variables, outranking, play_context):
        self._loader, self._task, self._outranking, self._play_context = loader, task, outranking, play_context
        self._variables = dict(variables, ansible_search_path=task.get_search_path())
        self._templar = Templar(loader=loader, variables=self._variables)
        self._loops = bool(task.loop or task.loop_with)
        self._item = task.loop_control.loop_var if task.loop_control else "item"

    def describe(self):
        task = self._task
        row = {"task": task.name or task.action, "file": task.get_path(), "action": task.action, "written": task.args}
        row.update(once=bool(task.run_once), forgiven=bool(task.ignore_errors))
        items = self._read(self._items, self._variables)[0] or [] if self._loops else []
        each_item = [dict(self._variables, **{self._item: item}) for item in items[:_MOST_ITEMS]] or [self._variables]
        variables = next((each for each in each_item if self._loops and self._read(self._runs, each)[0]), each_item[0])
        row["conditions"], off, on = self._conditions(variables)
        row["off"] = _gates[row["file"]] = off + self._gates_of_includes()
        row["on"] = on
        if on is None:
            written = lambda each: self._value([task.loop, self._expressions(each)], each)  # noqa: E731
            return dict(row, might_read=sorted(self._read(written, variables)[1]))
        switched = {on[0]: SWITCHES[on[1]]} if on else {}
        variables = dict(variables, **switched)
        row["reads"] = self._traced(row["file"], self._whole, variables) if self._loops else []
        if not self._loops:
            for value in self._expressions(variables).values():
                row["reads"] += self._traced(repr(value), lambda each, value=value: self._value(value, each), variables)
        each_item = [dict(each, **switched) for each in each_item]
        written = dict(task.args, delegate_to=task.delegate_to)
        row["arguments"] = [self._read(lambda each: self._value(written, each), each)[0] for each in each_item]
        return row

    @contextlib.contextmanager
    def watching_hostvars(self):
        """Yield the names that an action plugin, such as the sanity checks, takes from hostvars."""
        names = []

        def note(original, hostvars, name):
            if name not in names and self._is_a_sites(name):
                names.append(name)
            return original(hostvars, name)

        with _replaced(HostVarsVars, "__getitem__", note):
            yield names

    def _is_a_sites(self, name):
        return name not in self._outranking and name != self._item and not _NOT_A_SITES.match(name)

    def _conditions(self, variables):
        """Return what the conditions read, the switches that skip the task, and the one that it needs to run.

        The last is empty if the task runs, and None if no single switch makes it run. Otherwise it holds the name and
        the switch that are tried, and then all that would do.
        """
        described, off, on = [], [], []
        for condition in self._task.when:
            holds = lambda each, condition=condition: self._holds(condition, each)  # noqa: E731
            value, reads = self._read(holds, variables)
            if re.match(r"\w+$", "%s" % condition) and self._is_a_sites("%s" % condition):
                reads.setdefault("%s" % condition, [])
            uses = self._tried(condition, holds, variables, reads)
            described.append({"text": condition, "holds": value, "reads": uses, "off": list(off), "on": on})
            flips = [
                [name, switch]
                for name in sorted(reads)
                for switch in ("set", "true", "false")
                if self._trial((condition, value), holds, variables, name, SWITCHES[switch]) == (not value, None)
            ]
            if value:
                off += flips
            elif on or not flips:
                return described, off, None
            else:
                on = flips[0] + [flips]
                variables = dict(variables, **{on[0]: SWITCHES[on[1]]})
        return described, off, on

    def _gates_of_includes(self):
        gates, parent = [], self._task._parent
        while parent:
            gates += _gates.get(parent.get_path(), []) if hasattr(parent, "action") else []
            parent = parent._parent
        return gates

    def _expressions(self, variables):
        task = self._task
        expressions = dict(task.args, delegate_to=task.delegate_to, environment=task.environment)
        if task.action == "template":
            expressions["template"] = self._read(self._template, variables)[0]
        return {name: value for name, value in expressions.items() if "{" in repr(value)}

    def _template(self, variables):
        source = self._value(self._task.args["src"], variables)
        path = self._loader.path_dwim_relative_stack(self._task.get_search_path(), "templates", source)
        with io.open(path, encoding="utf-8") as stream:
            return stream.read()

    def _value(self, value, variables):
        self._templar.set_available_variables(variables)
        return self._templar.template(value)

    def _holds(self, condition, variables):
        self._templar.set_available_variables(variables)
        return bool(self._task._check_conditional(condition, self._templar, variables))

    def _runs(self, variables):
        return all(self._holds(condition, variables) for condition in self._task.when)

    def _items(self, variables):
        task = self._task.copy(exclude_parent=True, exclude_tasks=True)
        task._parent = self._task._parent
        plugins = SharedPluginLoaderObj()
        executor = TaskExecutor(None, task, dict(variables), self._play_context, None, self._loader, plugins, None)
        return executor._get_loop_items()

    def _whole(self, variables):
        for item in (self._items(variables) or [])[:3]:
            each = dict(variables, **{self._item: item})
            if self._runs(each):
                self._value(self._expressions(each), each)

    def _read(self, evaluate, variables):
        """Return the value, or None if it fails, and each variable read with those through which it was reached."""
        reads, through = {}, []

        def asked(original, scope, name):
            if self._is_a_sites(name) and len(through) < len(reads.get(name, through + [name])):
                reads[name] = list(through)
            return original(scope, name)

        def taken(original, scope, name):
            depth = len(through)
            through.extend([name] if self._is_a_sites(name) else [])
            try:
                return original(scope, name)
            finally:
                del through[depth:]

        with _replaced(AnsibleJ2Vars, "__contains__", asked), _replaced(AnsibleJ2Vars, "__getitem__", taken):
            try:
                return evaluate(variables), reads
            except Exception:
                return None, reads

    def _traced(self, key, evaluate, variables):
        return self._tried(key, evaluate, variables, self._read(evaluate, variables)[1])

    def _tried(self, key, evaluate, variables, reads):
        """Describe each read, with the error that each shape of value gives, unless the lab's value gives it too."""
        usual = self._trial(key, evaluate, variables, "", None)[1] if reads else None
        uses = []
        for name, through in sorted(reads.items()):
            errors = [(shape, self._trial(key, evaluate, variables, name, SAMPLES[shape])[1]) for shape in SAMPLES]
            errors = {shape: error for shape, error in errors if error and error != usual}
            uses.append({"name": name, "through": through, "errors": errors})
        return uses

    def _trial(self, key, evaluate, variables, name, sample):
        """Return the truth of the value, and the error."""
        key = repr((key, name, sample))
        if key not in _trials:
            try:
                _trials[key] = bool(evaluate(dict(variables, **{name: sample}))), None
            except Exception as error:
                _trials[key] = None, repr(getattr(error, "message", "") or error)[-200:]
        return _trials[key]
