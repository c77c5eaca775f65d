# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""repair.yml and undo.yml as data. Each step is one task of the module in library/, which guards and records it."""

import json
import re
from typing import Any, Dict, Iterable, List, Mapping, Sequence

from ....module_utils.repair._step import IN_API, IN_INVENTORY, FileStep
from ....module_utils.repair._system_steps import RefreshFacts
from ...basics._finding import BLOCKING
from ...basics._words import hosts_in_brief
from ...judge._commands import DISRUPTIVE, PLAYBOOK, WARNING, pattern_for, working_master
from ...model._upgrade import Upgrade
from .._repair_lines import UNDO, WARNINGS, own_reason, repair_commands
from .._terminal import headline, printable
from ._checked import checked_state
from ._jobs import Job, jobs_of
from ._module_file import MODULE, MODULE_FILE

Data = Dict[str, Any]

_LONGEST_NAME = 200
_JINJA = re.compile(r"\{[{%#]")
_MAY_DISRUPT = DISRUPTIVE + " | default(false) | bool"
# Ansible 2.3 and 2.4 have neither the tag "never" nor ansible_run_tags. There, a task without tags sets this fact.
_IS_ASKED_FOR = "ansible_run_tags is defined or repair_has_no_tags is not defined"


def playbooks(report: Mapping[str, Any], upgrade: Upgrade) -> Dict[str, Data]:
    """Return each playbook by its file's name, as the glue takes it to write it as YAML."""
    both = _Playbooks(upgrade, jobs_of(report, working_master(upgrade)))
    if not both.jobs:
        return {}
    undo_header = [
        f"Undoes the repair for the checks of {report['taken_at']}, newest change first.",
        "It restarts nothing, removes no package, and says what it does not restore.",
        "It leaves the inventory alone: `patch -R -p0` takes inventory.patch back.",
    ]
    return {
        PLAYBOOK: _document(_header(report, both.journal), both.repair()),
        UNDO: _document(undo_header, both.undo()),
    }


def _document(header: Iterable[str], plays: Sequence[Data]) -> Data:
    """As JSON text, the keys keep their order on the way to Python 2.7."""
    return {"header": [printable(line) for line in header], "plays": json.dumps(plays)}


class _Playbooks:
    def __init__(self, upgrade: Upgrade, jobs: Sequence[Job]) -> None:
        self.jobs, self._upgrade, self._master = jobs, upgrade, working_master(upgrade)
        self.journal = "/var/lib/ocp-upgrade-repair/" + re.sub("[-:]", "", upgrade.snapshot["taken_at"])

    def repair(self) -> List[Data]:
        notes = _left_out([job for job in self.jobs if job.asked_for_as == WARNING], "--tags " + WARNINGS)
        notes += [
            dict(task, when=f"not ({_MAY_DISRUPT})", tags=["always"])
            for task in _left_out([job for job in self.jobs if job.disrupts], f"-e {DISRUPTIVE}=true")
        ]
        if any(job.asked_for_as for job in self.jobs):
            notes.append({"name": "Note a run without --tags", "set_fact": {"repair_has_no_tags": True}})
        plays = [_opening(_hosts_of(self.jobs), [dict(task, run_once=True) for task in notes])]
        for name, disrupts, options in (
            ("Repair", False, {}),
            ("Repair what restarts or renames, one host at a time", True, {"serial": 1, "any_errors_fatal": True}),
        ):
            jobs = [job for job in self.jobs if job.disrupts == disrupts]
            hosts = _hosts_of(jobs)
            plays += [self._play(name, hosts, jobs, [self._task(job, hosts) for job in jobs], options)] * bool(jobs)
        return plays

    def undo(self) -> List[Data]:
        hosts = sorted(self._files_by_host(self.jobs))
        say = {"msg": "{{ repair_undone.msg }}"}
        tasks = [
            {"name": "Undo each change in the journal", MODULE: self._arguments("undo"), "register": "repair_undone"},
            {"name": "Say what was undone, and what stays", "debug": say, "when": "repair_undone.msg | length > 0"},
        ]
        return [_opening(hosts, []), self._play("Undo", hosts, self.jobs, tasks, {})]

    def _files_by_host(self, jobs: Sequence[Job]) -> Dict[str, List[str]]:
        """Return the hosts on which these jobs run, with the files that they edit there."""
        files: Dict[str, List[str]] = {}
        for job in jobs:
            for host, step in job.steps.items():
                own = files.setdefault(self._master if step.where == IN_API else host, [])
                own += [step.path] if isinstance(step, FileStep) else []
        return files

    def _play(self, name: str, hosts: Sequence[str], jobs: Sequence[Job], tasks: Sequence[Data], options: Data) -> Data:
        states = {host: checked_state(self._upgrade, host, paths) for host, paths in self._files_by_host(jobs).items()}
        return {
            "name": name,
            "hosts": [pattern_for(host) for host in hosts],
            "become": True,
            "gather_facts": False,
            "strategy": "linear",
            **options,
            "tasks": list(tasks),
            "vars": {"repair_checked": _table(states)},
        }

    def _arguments(self, step: str, host: str = "inventory_hostname", **fields: Any) -> Data:
        return {"step": step, **fields, "checked": _row_of("repair_checked", host), "journal": self.journal}

    def _task(self, job: Job, hosts_of_play: Sequence[str]) -> Data:
        step, fields = job.example, {host: vars(own) for host, own in job.steps.items()}
        # Ansible would template a value that looks like Jinja, so such a one goes into the table too.
        shared = {
            name: value
            for name, value in vars(step).items()
            if all(own[name] == value for own in fields.values()) and not _JINJA.search(json.dumps(value))
        }
        rows = {host: {name: own[name] for name in own if name not in shared} for host, own in fields.items()}
        differ, is_for_some = len(shared) < len(vars(step)), len(rows) < len(hosts_of_play)
        arguments: Data = {"fields": shared, **({"fields_of_host": _row_of("repair_hosts")} if differ else {})}
        variables = {"repair_hosts": _table(rows if differ else list(rows))} if differ or is_for_some else {}
        task: Data = {"name": _as_name(f"{job.title} ({job.why.rstrip('.')})")}
        conditions = ["inventory_hostname in repair_hosts | from_json"] * is_for_some
        conditions += [_IS_ASKED_FOR] * bool(job.asked_for_as) + [_MAY_DISRUPT] * job.disrupts
        if isinstance(step, RefreshFacts):
            task["setup"], conditions = {}, [*conditions, "not ansible_check_mode"]
        elif step.where == IN_API:
            variables["repair_master"] = {"!unsafe": self._master}
            task[MODULE] = self._arguments(step.kind(), "repair_master", **arguments)
            task["delegate_to"] = "{{ repair_master }}"
        else:
            task[MODULE] = self._arguments(step.kind(), **arguments)
        tags = job.tags + [WARNINGS] * (job.asked_for_as == WARNING) + ["never"] * bool(job.asked_for_as)
        return dict(
            task, **{key: value for key, value in (("when", conditions), ("vars", variables)) if value}, tags=tags
        )


def _hosts_of(jobs: Sequence[Job]) -> List[str]:
    return sorted({host for job in jobs for host in job.steps})


def _table(rows: Any) -> Data:
    """A table is JSON text, as Ansible would go through every row of a YAML mapping again for each host."""
    if isinstance(rows, dict):
        text = "{" + ",\n ".join(f"{json.dumps(host)}: {json.dumps(row)}" for host, row in rows.items()) + "}"
    else:
        text = "[" + ",\n ".join(map(json.dumps, rows)) + "]"
    return {"!unsafe": text}


def _row_of(table: str, host: str = "inventory_hostname") -> str:
    return f"{{{{ ({table} | from_json)[{host}] | to_json }}}}"


def _opening(hosts: Sequence[str], tasks: Sequence[Data]) -> Data:
    """Return a first play that always has a host.

    Ansible skips a play whose hosts are missing, and would exit with 0.
    """
    refusal = {
        "name": "Stop if this run reaches none of the hosts",
        "fail": {"msg": _as_name(f"The inventory or --limit leaves out every host to change: {hosts_in_brief(hosts)}")},
        "when": "repair_hosts | from_json | intersect(ansible_play_hosts) | length == 0",
        "vars": {"repair_hosts": _table(list(hosts))},
        "run_once": True,
        "tags": ["always"],
    }
    options = {"hosts": "all:*:localhost", "gather_facts": False, "strategy": "linear"}
    return {"name": "See what this run reaches", **options, "tasks": [refusal, *tasks]}


def _left_out(jobs: Sequence[Job], option: str) -> List[Data]:
    lines = [_as_name(f"{job.title}, on {hosts_in_brief(job.steps)}") for job in jobs]
    return [{"name": "Say what is left out without " + option, "debug": {"msg": lines}}] if lines else []


def _as_name(text: str) -> str:
    """Make a text safe as a task's name, which Ansible templates and then prints unescaped."""
    name = printable(text).replace("{", "(").replace("}", ")")
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "..."


def _header(report: Mapping[str, Any], journal: str) -> List[str]:
    lines = [f"The repair for the checks of {report['taken_at']}:", headline(report), ""]
    for purpose, command in repair_commands(report["repair"]) if report["repair"] else ():
        lines += [purpose + ":", "    " + command]
    lines += ["", f"Each task changes a host only if it is still as it was checked. See {MODULE_FILE}."]
    lines += [f"Each host keeps a journal, and every file that is replaced, in {journal}."]
    in_inventory = [fix for fix in report["fixes"] if any(step["where"] == IN_INVENTORY for step in fix["steps"])]
    by_hand = [fix for fix in report["fixes"] if fix["by_hand"]]
    for title, fixes in (("To change in the inventory:", in_inventory), ("Left to do by hand:", by_hand)):
        lines += ["", title] + [_to_do(fix) for fix in fixes] if fixes else []
    return lines if by_hand else lines + ["", "Nothing is left to do by hand."]


def _to_do(fix: Mapping[str, Any]) -> str:
    where = hosts_in_brief(fix["hosts"]) or "the cluster"
    note = "" if fix["status"] in BLOCKING else ", a warning"
    return f"- {fix['check']} on {where}{note}: {fix['summary']} {fix['text']} {own_reason(fix) or ''}".rstrip()
