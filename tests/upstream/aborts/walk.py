"""Follows a playbook through its imports, includes, roles and handlers, without running anything.

A `when` is taken to hold, unless it only tests a variable that the playbooks themselves pass.
"""

import re
from pathlib import Path

from .tasks import Mapping, Task, action, listed, load

_TEMPLATE = re.compile(r"\{\{\s*(\w*).*?\}\}")
_SWITCH = re.compile(r"(not )?\(?(\w+)( \| default\(\w+\))?( \| bool)?\)?")


class Walk:
    def __init__(self, tree: Path):
        self.tree = tree.resolve()
        self.tasks = {}
        self._handlers = []
        self._notified = set()
        self._open = []

    def playbook(self, path, known=None):
        path = path.resolve()
        for play in load(path):
            variables = {**(known or {}), **_vars(play)}
            imported = play.get("import_playbook") or play.get("include")
            if not imported:
                self._play(play, path, variables)
            elif not _ruled_out(play, variables):
                self.playbook(path.parent / imported, variables)

    def _play(self, play, path, known):
        self._handlers = [Task(self._relative(path), body) for body in play.get("handlers") or []]
        self._notified = set()
        if str(play.get("gather_facts", True)).lower() not in ("false", "no"):
            gathering = Mapping(name="Gathering Facts", setup=None)
            gathering.line = play.line
            self._add(Task(self._relative(path), gathering))
        self._tasks(play.get("pre_tasks"), path, known)
        for role in play.get("roles") or []:
            self._listed_role(role, known)
        self._tasks(play.get("tasks"), path, known)
        self._tasks(play.get("post_tasks"), path, known)
        self._run_handlers(known)

    def _run_handlers(self, known):
        def is_notified(handler):
            return self._notified & {handler.body.get("name"), *listed(handler.body.get("listen"))}

        # A handler may notify another.
        while any(map(is_notified, self._handlers)):
            due = list(filter(is_notified, self._handlers))
            self._handlers = [handler for handler in self._handlers if handler not in due]
            for handler in due:
                self._tasks([handler.body], self.tree / handler.file, known)

    def _listed_role(self, entry, known, tolerated=False):
        entry = entry if isinstance(entry, dict) else {"role": entry}
        variables = {**known, **entry, **_vars(entry)}
        if not _ruled_out(entry, variables):
            self._role(entry.get("role") or entry["name"], "main", variables, tolerated)

    def _role(self, name, tasks_from, known, tolerated):
        role = self.tree / "roles" / Path(name).name
        if not role.is_dir():
            raise FileNotFoundError(f"No role {name} in {self.tree}")
        for meta in _yaml_files(role / "meta", "main"):
            for dependency in dict(load(meta)).get("dependencies") or []:
                self._listed_role(dependency, known, tolerated)
        for handlers in _yaml_files(role / "handlers", "main"):
            self._handlers += [Task(self._relative(handlers), body) for body in load(handlers)]
        files = _yaml_files(role / "tasks", tasks_from)
        if not files and tasks_from != "main":
            raise FileNotFoundError(f"No {tasks_from} in {role}")
        for path in files:
            self._file(path, known, tolerated)

    def _file(self, path, known, tolerated):
        path = path.resolve()
        if path not in self._open:
            self._open.append(path)
            self._tasks(load(path), path, known, tolerated)
            self._open.pop()

    def _tasks(self, bodies, path, known, tolerated=False):
        for body in bodies or []:
            variables = {**known, **_vars(body)}
            if _ruled_out(body, variables):
                continue
            ignored = tolerated or body.get("ignore_errors") is True
            if "block" in body:
                self._tasks(body["block"], path, variables, ignored or "rescue" in body)
                self._tasks(listed(body.get("rescue")) + listed(body.get("always")), path, variables, ignored)
                continue
            module, arguments = action(body)
            if module in ("import_role", "include_role"):
                self._role(arguments["name"], arguments.get("tasks_from", "main"), variables, ignored)
            elif module in ("import_tasks", "include_tasks", "include") and not _is_hook(arguments, variables):
                for included in self._included(arguments, path, variables):
                    self._file(included, variables, ignored)
            else:
                self._add(Task(self._relative(path), body, tolerated))

    def _included(self, name, path, known):
        """A name that only a run can work out stands for every file that it might be."""
        pattern = _TEMPLATE.sub("*", _TEMPLATE.sub(lambda match: str(known.get(match[1], match[0])), name))
        folders = [path.parent, *(folder for folder in path.parents if folder.name == "tasks")]
        for folder in folders:
            found = sorted(each for each in folder.glob(pattern) if each.is_file())
            if found:
                return found
        raise FileNotFoundError(f"{self._relative(path)} includes {name}, which is missing")

    def _add(self, task):
        self._notified.update(listed(task.body.get("notify")))
        place = task.file, task.body.line
        if place not in self.tasks or self.tasks[place].tolerated:
            self.tasks[place] = task

    def _relative(self, path):
        return path.resolve().relative_to(self.tree).as_posix()


def _yaml_files(folder, name):
    paths = (folder / (name + suffix) for suffix in ("", ".yml", ".yaml"))
    return [path for path in paths if path.is_file()][:1]


def _is_hook(name, known):
    variable = _TEMPLATE.search(name)
    return bool(variable) and variable[1].endswith("_hook") and variable[1] not in known


def _ruled_out(body, known):
    for condition in listed(body.get("when")):
        switch = _SWITCH.fullmatch(str(condition).strip())
        if switch and known.get(switch[2]) is bool(switch[1]):
            return True
    return False


def _vars(body):
    return {name: value for mapping in listed(body.get("vars")) for name, value in mapping.items()}
