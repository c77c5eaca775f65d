# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""undo.yml: a playbook that puts back the files that repair.yml changed."""

from typing import Any, Dict, List, Mapping, Sequence

from ...basics._words import hosts_in_brief
from ...model._upgrade import Upgrade
from . import _plays as plays
from ._jobs import Job
from ._playbook import what_it_does
from ._tasks import Task, recipe
from ._yaml import Jinja, document


def _look(name: str, folder: str, register: str) -> Task:
    arguments = {"path": Jinja(folder + "{{ item }}"), "checksum_algorithm": "sha256"}
    return {"name": name, "stat": arguments, "with_items": Jinja("{{ repair_paths }}"), "register": register}


def _for_each_file(task: Task, *conditions: str) -> Task:
    stats = [Jinja(f"{{{{ repair_{state}.results }}}}") for state in ("now", "before", "after")]
    loop = {"with_together": stats, "loop_control": {"label": Jinja("{{ item.0.item }}")}}
    return dict(task, **loop, when=["item.2.stat.exists", *conditions])


_AS_REPAIRED = "item.0.stat.get('checksum') == item.2.stat.checksum"
_NONE_CHANGED = "repair_changed.results | selectattr('msg', 'defined') | list | length == 0"
_PUT_BACK = [
    _look("Look at the files", "", "repair_now"),
    _look("Look at their backups", "{{ repair_backups }}/before", "repair_before"),
    _look("Look at how the repair left them", "{{ repair_backups }}/after", "repair_after"),
    _for_each_file(
        {
            "name": "Leave alone a file that has changed since the repair",
            "debug": {"msg": Jinja("LEFT ALONE: {{ item.0.item }}. Any backup is in {{ repair_backups }}/before.")},
            "register": "repair_changed",
        },
        f"not ({_AS_REPAIRED})",
    ),
    _for_each_file(
        {
            "name": "Put back each file, with its owner, mode and time",
            "command": Jinja("cp -a {{ item.1.stat.path | quote }} {{ item.0.item | quote }}"),
            "changed_when": True,
        },
        _AS_REPAIRED,
        "item.1.stat.exists",
    ),
    _for_each_file(
        {
            "name": "Remove each file that the repair made, unless one that was left alone may name it",
            "file": {"path": Jinja("{{ item.0.item }}"), "state": "absent"},
        },
        _AS_REPAIRED,
        "not item.1.stat.exists",
        _NONE_CHANGED,
    ),
    _for_each_file(
        {"name": "Note that it is undone", "file": {"path": Jinja("{{ item.2.stat.path }}"), "state": "absent"}},
        _AS_REPAIRED,
        "item.1.stat.exists or " + _NONE_CHANGED,
    ),
]


def render(report: Mapping[str, Any], upgrade: Upgrade, jobs: Sequence[Job]) -> str:
    paths: Dict[str, Dict[str, None]] = {}
    lasting: List[str] = []
    for job in jobs:
        if recipe(job.example).edits_file:
            for host, (step,) in job.steps.items():
                paths.setdefault(host, {})[plays.real_path(upgrade, host, step.path)] = None
        else:
            lasting.append(plays.as_name(f"{what_it_does(job)}, on {hosts_in_brief(job.steps)}"))
    header = [f"Puts back the files that the repair for the checks of {report['taken_at']} changed."]
    header += ["It restarts nothing, and leaves the inventory alone: `patch -R -p0` takes inventory.patch back."]
    all_plays = [_put_back(upgrade, paths)] if paths else []
    if lasting:
        header += ["", "It cannot undo:"] + ["- " + line for line in lasting]
        say = {"name": "Say what cannot be undone", "debug": {"msg": lasting}, "run_once": True}
        hosts = sorted({host for job in jobs for host in job.steps})
        all_plays.insert(0, plays.play("Undo: say what stays", hosts, {}, [plays.tagged(say, ["always"])]))
    return document(header, all_plays)


def _put_back(upgrade: Upgrade, paths: Mapping[str, Mapping[str, None]]) -> plays.Play:
    values = {
        host: {"paths": list(paths[host]), "identity": plays.identity_of(upgrade, host)} for host in sorted(paths)
    }
    variables = dict(backups=plays.backups_of(upgrade), **plays.by_host(values))
    tasks = [plays.tagged(task, ["always"]) for task in plays.REFUSE_STRANGERS + _PUT_BACK]
    return plays.play("Undo the repair's changes to files", values, variables, tasks)
