# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""repair.yml: a playbook that takes the report's steps on the hosts and in the API."""

from typing import Any, Dict, List, Mapping, Sequence

from ...basics import _steps as steps
from ...basics._finding import BLOCKING
from ...basics._step_words import IN_INVENTORY, in_words
from ...basics._words import hosts_in_brief, listed
from ...model._upgrade import Upgrade
from .._repair_lines import DISRUPTIVE, repair_commands
from .._terminal import headline
from . import _plays as plays
from ._jobs import Job
from ._plays import Play, tagged
from ._tasks import Task, recipe
from ._yaml import Jinja, document

WARNINGS = "warnings"
_MAY_DISRUPT = DISRUPTIVE + " | default(false) | bool"
_MENDS_WARNINGS = "repair_warnings | bool"

# A file may be edited if it is as it was checked, or as this playbook left it. One that may hold a password has no
# checksum in the snapshot, and goes by its time.
_OF_THE_FILE = {
    "file": Jinja("{{ repair_files.results[0].stat }}"),
    "left": Jinja("{{ repair_files.results[1].stat }}"),
    "as_checked": Jinja(
        "{{ repair_file.get('checksum', '').startswith(repair_checksum) if repair_checksum"
        " else repair_file.get('mtime', 0) <= repair_checked_at | float }}"
    ),
    "may_edit": Jinja(
        "{{ repair_as_checked | bool or repair_file.get('checksum', '') == repair_left.get('checksum') }}"
    ),
}
_BEFORE_AN_EDIT: List[Task] = [
    {
        "name": "Look at the file, and at how an earlier run left it",
        "stat": {"path": Jinja("{{ item }}"), "checksum_algorithm": "sha256"},
        "with_items": [Jinja("{{ repair_path }}"), Jinja("{{ repair_backups }}/after{{ repair_path }}")],
        "register": "repair_files",
    },
    {
        "name": "Leave alone a file that has changed since the checks",
        "debug": {"msg": Jinja("LEFT ALONE: {{ repair_path }} has changed since the checks. Run them again.")},
        "when": ["not repair_may_edit | bool"],
    },
]
_KEEP = (
    "umask 077 && mkdir -p {{ repair_backups }}/STATE{{ repair_path | dirname | quote }}"
    " && cp -a {{ repair_path | quote }} {{ repair_backups }}/STATE{{ repair_path | quote }}"
)
_BACK_UP: Task = {
    "name": "Keep a backup",
    "shell": Jinja(_KEEP.replace("STATE", "before")),
    "changed_when": True,
    "when": ["repair_file.exists and not repair_left.exists and not ansible_check_mode"],
}
_AFTER_AN_EDIT: Task = {
    "name": "Keep the result, by which a second run and undo.yml know the file",
    "shell": Jinja(_KEEP.replace("STATE", "after")),
    "changed_when": True,
}

# Ansible has the tag "never" and the variable ansible_run_tags only from 2.5.
_SEE_THE_TAGS = [
    tagged({"name": "Note a run without --tags", "set_fact": {"repair_untagged": True}}, []),
    tagged({"name": "Note a run that includes the warnings' tag", "set_fact": {"repair_tagged": True}}, [WARNINGS]),
    tagged(
        {
            "name": "Mend warnings only with --tags warnings",
            "set_fact": {
                "repair_warnings": Jinja(
                    "{{ 'warnings' in ansible_run_tags if ansible_run_tags is defined"
                    " else repair_tagged is defined and repair_untagged is not defined }}"
                )
            },
        },
        ["always"],
    ),
]


def render(report: Mapping[str, Any], upgrade: Upgrade, jobs: Sequence[Job]) -> str:
    return document(_header(report, upgrade), [_opening(upgrade, jobs)] + [_play(upgrade, job) for job in jobs])


def what_it_does(job: Job) -> str:
    texts = {in_words(step) for own in job.steps.values() for step in own}
    return texts.pop() if len(texts) == 1 else recipe(job.example).purpose


def _opening(upgrade: Upgrade, jobs: Sequence[Job]) -> Play:
    hosts = sorted({host for job in jobs for host in job.steps})
    blocked = {host for job in jobs if not job.is_warning for host in job.steps}
    values: Dict[str, Dict[str, Any]] = {host: {"identity": plays.identity_of(upgrade, host)} for host in hosts}
    tasks, concerned = [], []
    if any(job.is_warning for job in jobs):
        tasks, concerned = list(_SEE_THE_TAGS), ["repair_is_blocked | bool or " + _MENDS_WARNINGS]
        values = {host: dict(own, is_blocked=host in blocked) for host, own in values.items()}
    for how, unless, left_out in (
        (f"-e {DISRUPTIVE}=true", _MAY_DISRUPT, [job for job in jobs if job.disrupts]),
        (f"--tags {WARNINGS}", _MENDS_WARNINGS, [job for job in jobs if job.is_warning]),
    ):
        if left_out:
            lines = [plays.as_name(f"{what_it_does(job)}, on {hosts_in_brief(job.steps)}") for job in left_out]
            task = {"name": "Say what is left out without " + how, "debug": {"msg": lines}, "run_once": True}
            tasks.append(tagged(task, ["always"], ["not " + unless]))
    tasks += [tagged(task, ["always"], concerned) for task in plays.REFUSE_STRANGERS]
    return plays.play("Repair: make sure of the hosts", hosts, plays.by_host(values), tasks)


def _play(upgrade: Upgrade, job: Job) -> Play:
    example, what = recipe(job.example), what_it_does(job)
    name = plays.as_name(f"{what} ({job.why.rstrip('.')})")
    tasks = [dict({"name": name}, **task) for task in example.tasks]
    variables = plays.by_host({host: _variables(upgrade, host, own) for host, own in job.steps.items()})
    if example.edits_file:
        tasks, variables = _guarding_the_file(tasks), dict(_OF_THE_FILE, **variables)
    if example.edits_file or isinstance(job.example, steps.RestartService):
        variables = dict(backups=plays.backups_of(upgrade), **variables)
    tags = job.checks + [WARNINGS] * job.is_warning
    conditions = [_MENDS_WARNINGS] * job.is_warning + [_MAY_DISRUPT] * bool(job.disrupts)
    return plays.play(
        f"Repair {listed(job.checks)}: {what}",
        job.steps,
        variables,
        [tagged(task, tags, conditions) for task in tasks],
        **({"serial": 1, "any_errors_fatal": True} if job.disrupts else {}),
    )


def _variables(upgrade: Upgrade, host: str, own: Sequence[Any]) -> Dict[str, Any]:
    step, first = own[0], recipe(own[0])
    if isinstance(step, steps.IN_API):
        return {"objects": [each for step in steps.distinct(own) for each in recipe(step).variables["objects"]]}
    if not first.edits_file:
        return dict(first.variables)
    checksum = plays.file_when_checked(upgrade, host, step.path).get("checksum", "")
    platform = plays.platform_of(upgrade, host)
    checked_at = platform["clock"] if platform and not checksum else 0
    path = plays.real_path(upgrade, host, step.path)
    return dict(path=path, **first.variables, checksum=checksum, checked_at=checked_at)


def _guarding_the_file(tasks: Sequence[Task]) -> List[Task]:
    edits: List[Task] = []
    outcomes: List[str] = []
    for task in tasks:
        if {"replace", "copy", "command", "file"} & set(task) and "register" not in task:
            outcomes.append(f"repair_edit_{len(outcomes) + 1}")
            task = dict(task, register=outcomes[-1])
        edits.append(task)
    changed = " or ".join(outcome + ".changed" for outcome in outcomes)
    keep = dict(_AFTER_AN_EDIT, when=["not ansible_check_mode", f"not repair_left.exists or {changed}"])
    guarded = [dict(task, when=["repair_may_edit | bool", *task.get("when", ())]) for task in (_BACK_UP, *edits, keep)]
    return _BEFORE_AN_EDIT + guarded


def _header(report: Mapping[str, Any], upgrade: Upgrade) -> List[str]:
    lines = [f"The repair for the checks of {report['taken_at']}:", headline(report), ""]
    for purpose, command in repair_commands(report["repair"]):
        lines += [purpose + ":", "    " + command]
    lines += ["", f"Each host keeps its backups in {plays.backups_of(upgrade)}."]
    lines += ["Modules go by their short names, as Ansible before 2.9 knows no others."]
    in_inventory = [fix for fix in report["fixes"] if any(step["where"] == IN_INVENTORY for step in fix["steps"])]
    by_hand = [fix for fix in report["fixes"] if fix["by_hand"]]
    for title, fixes in (("To change in the inventory:", in_inventory), ("Left to do by hand:", by_hand)):
        lines += ["", title] + [_to_do(fix) for fix in fixes] if fixes else []
    return lines if by_hand else lines + ["", "Nothing is left to do by hand."]


def _to_do(fix: Mapping[str, Any]) -> str:
    where = hosts_in_brief(fix["hosts"]) or "the cluster"
    note = "" if fix["status"] in BLOCKING else ", a warning"
    return f"- {fix['check']} on {where}{note}: {fix['summary']} {fix['text']} {fix['by_hand'] or ''}"
