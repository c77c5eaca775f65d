# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The tasks that take a step, with modules and options that every Ansible from 2.3 has.

A task's text is always our own. What comes from a host or an inventory reaches it through the play's variables.
"""

import functools
import re
from typing import Any, Dict, List, Mapping, NamedTuple, Sequence, Tuple

from ...basics import _steps as steps
from ...judge._commands import ADMIN_KUBECONFIG, switch_command
from ._yaml import Jinja

Task = Dict[str, Any]  # One without a name is the step itself, and gets a name that says what it does and why.


_ONLY_READS = {"register": "repair_found", "changed_when": False, "failed_when": False, "check_mode": False}
# sudo's path lacks the folder in which a containerized master has oc. With a home, oc would write a cache there.
_FOR_OC = {"environment": {"KUBECONFIG": ADMIN_KUBECONFIG, "PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": "/proc/no"}}


class Recipe(NamedTuple):
    purpose: str  # For hosts whose steps differ.
    variables: Mapping[str, Any]  # The tasks know them with the prefix repair_.
    tasks: Sequence[Task]
    edits_file: bool = False  # That of the step's path.


@functools.singledispatch
def recipe(step: Any) -> Recipe:
    raise TypeError(step)


def _by_command(question: str, query: str, needed: str, command: str, **options: Any) -> List[Task]:
    """Where no module will do: ask first, so that a second run changes nothing, and --check can tell."""
    return [
        {"name": question, "command": Jinja(query), **_ONLY_READS, **options},
        {"command": Jinja(command), "changed_when": True, "when": [needed], **options},
        _in_check_mode(command, needed),
    ]


def _in_check_mode(command: str, needed: str, **options: Any) -> Task:
    message = {"msg": Jinja("Would run: " + command)}
    conditions = ["ansible_check_mode", needed]
    return {"name": "Say what --check left out", "debug": message, "changed_when": True, "when": conditions, **options}


@recipe.register(steps.SwitchRepository)
def _switch_repository(step: steps.SwitchRepository) -> Recipe:
    purpose = "Enable a repository" if step.enabled else "Disable a repository"
    if step.path:
        return Recipe(purpose, {"section": rf"^\[{_literal(step.repository)}\]"}, _in_repo_file(step.enabled), True)
    command = " ".join(switch_command(step._replace(repository="{{ repair_repository | quote }}")))
    if step.manager == "subscription-manager":
        query, is_enabled = (
            "subscription-manager repos --list-enabled",
            "repair_repository in repair_found.stdout.split()",
        )
    else:
        query = {"yum": "yum-config-manager", "dnf": "dnf config-manager --dump"}[step.manager]
        query += " {{ repair_repository | quote }}"
        is_enabled = "repair_found.stdout_lines | intersect(['enabled = 1', 'enabled = True']) | length > 0"
    needed = f"not ({is_enabled})" if step.enabled else is_enabled
    tasks = _by_command("Ask whether the repository is enabled", query, needed, command)
    tasks[0]["no_log"] = True  # The answer may hold a repository's password.
    return Recipe(purpose, {"repository": step.repository}, tasks)


def _literal(text: str) -> str:
    return re.sub(r"([][\\.*^$+?(){}|])", r"\\\1", text)


def _in_repo_file(enabled: bool) -> List[Task]:
    """ini_file is no part of ansible-core."""
    to_the_option = r"(?:(?!\[).*\n)*?enabled[ \t]*[=:][ \t]*"
    tasks = [_replace(Jinja(rf"({{{{ repair_section }}}}.*\n{to_the_option})\w+"), rf"\g<1>{enabled:d}")]
    if not enabled:
        regexp = Jinja(rf"({{{{ repair_section }}}}[^\r\n]*(\r?\n))(?!{to_the_option})")
        tasks.append(dict(name="Add the option where it is left out", **_replace(regexp, r"\1enabled=0\2")))
    return tasks


def _replace(regexp: str, replacement: str) -> Task:
    return {"replace": {"path": Jinja("{{ repair_path }}"), "regexp": regexp, "replace": replacement}}


@recipe.register(steps.InstallPackage)
def _install_package(step: steps.InstallPackage) -> Recipe:
    arguments = {"name": Jinja("{{ repair_package }}"), "state": "latest" if step.latest else "present"}
    # Under --check, an earlier play has not really enabled its repository.
    task = {"package": dict(arguments, use=step.manager), "ignore_errors": Jinja("{{ ansible_check_mode }}")}
    return Recipe("Update a package" if step.latest else "Install a package", {"package": step.name}, [task])


@recipe.register(steps.SwitchExcluder)
def _switch_excluder(step: steps.SwitchExcluder) -> Recipe:
    question, excluder = "Ask whether the excluder is in force", "{{ repair_excluder | quote }}"
    if step.excluding:
        tasks = _by_command(question, excluder + " status", "repair_found.rc != 0", excluder + " exclude")
        return Recipe("Put an excluder back", {"excluder": step.name}, tasks, True)
    # Its status does not tell a line with some of its names from a line with none.
    names = f"^exclude.*[= ]{step.name.rpartition('-')[0]}(-clients|-master|-node|-sdn-ovs)?( |$)"
    query = "grep -Eq {{ repair_excluded | quote }} {{ repair_path | quote }}"
    tasks = _by_command(question, query, "repair_found.rc == 0", excluder + " unexclude")
    return Recipe("Lift an excluder", {"excluder": step.name, "excluded": names}, tasks, True)


@recipe.register(steps.ReplaceText)
def _replace_text(step: steps.ReplaceText) -> Recipe:
    task = _replace(Jinja("{{ repair_pattern }}"), Jinja("{{ repair_replacement }}"))
    variables = {"pattern": step.pattern, "replacement": step.replacement}
    return Recipe("Edit a file", variables, [dict(task, no_log=True) if step.private else task], True)


@recipe.register(steps.SetJsonKey)
def _set_json_key(step: steps.SetJsonKey) -> Recipe:
    """The file holds secrets on one line, which --diff would show."""
    section = "repair_document.get(repair_section, {})"
    variables = {
        "section": step.section,
        "key": step.key,
        "document": Jinja("{{ repair_found.content | b64decode | from_json }}"),
    }
    if step.value is None:
        needed = "repair_key in " + section
        edit = "{% set keys = dict(repair_document[repair_section]) %}{% set gone = keys.pop(repair_key) %}"
    elif step.key is None:
        variables["value"], needed = step.value, section + " != repair_value or repair_section not in repair_document"
        edit = "{% set keys = repair_value %}"
    else:
        variables["value"], needed = step.value, section + ".get(repair_key) != repair_value"
        edit = f"{{% set keys = {section} | combine({{repair_key: repair_value}}) %}}"
    read = {"slurp": {"src": Jinja("{{ repair_path }}")}, "register": "repair_found", "no_log": True}
    write = {
        "content": Jinja(edit + "{{ repair_document | combine({repair_section: keys}) | to_json }}"),
        "dest": Jinja("{{ repair_path }}"),
        "mode": Jinja("{{ repair_file.mode }}"),
    }
    tasks = [dict(name="Read the file", **read), {"copy": write, "no_log": True, "when": [needed]}]
    return Recipe("Correct a key", variables, tasks, True)


def _copy(private: bool, **source: Any) -> List[Task]:
    folder = {"path": Jinja("{{ repair_path | dirname }}"), "state": "directory", "mode": "u+rwx"}
    copy = {"copy": dict(source, dest=Jinja("{{ repair_path }}"), mode=Jinja("{{ repair_mode }}"))}
    # Under --check the folder is not really made, and some Ansibles then refuse the file.
    options = {"ignore_errors": Jinja("{{ ansible_check_mode }}"), **({"no_log": True} if private else {})}
    return [{"name": "Make the file's folder", "file": folder}, dict(copy, **options)]


@recipe.register(steps.WriteFile)
def _write_file(step: steps.WriteFile) -> Recipe:
    tasks = _copy(step.private, content=Jinja("{{ repair_content }}"))
    return Recipe("Write a file", {"content": step.content, "mode": step.mode}, tasks, True)


@recipe.register(steps.CopyFile)
def _copy_file(step: steps.CopyFile) -> Recipe:
    tasks = _copy(True, src=Jinja("{{ repair_source }}"), remote_src=True)
    return Recipe("Copy a file", {"source": step.source, "mode": step.mode}, tasks, True)


@recipe.register(steps.SetMode)
def _set_mode(step: steps.SetMode) -> Recipe:
    task = {"file": {"path": Jinja("{{ repair_path }}"), "mode": Jinja("{{ repair_mode }}")}}
    return Recipe("Set a file's mode", {"mode": step.mode}, [task], True)


@recipe.register(steps.SetSelinuxType)
def _set_selinux_type(step: steps.SetSelinuxType) -> Recipe:
    """The file module needs libselinux-python, which a containerized host may lack."""
    folder = "{{ repair_folder | quote }}"
    needed, command = "repair_type not in repair_found.stdout", "chcon -t {{ repair_type | quote }} " + folder
    tasks = _by_command("Read the label", "stat -L -c %C " + folder, needed, command)
    return Recipe("Label a folder", {"folder": step.path, "type": step.type}, tasks)


@recipe.register(steps.UnmaskService)
def _unmask_service(step: steps.UnmaskService) -> Recipe:
    """The systemd module of Ansible 2.3 and 2.4 takes a masked unit for one that failed to load."""
    unit = "{{ repair_unit | quote }}"
    question, needed = "Ask whether the unit is masked", "'masked' in repair_found.stdout"
    tasks = _by_command(question, "systemctl is-enabled " + unit, needed, "systemctl unmask " + unit)
    return Recipe("Unmask a service", {"unit": step.unit}, tasks)


@recipe.register(steps.StartService)
def _start_service(step: steps.StartService) -> Recipe:
    arguments = {"name": Jinja("{{ repair_unit }}"), "state": "started", **({"enabled": True} if step.enabled else {})}
    # Under --check, an earlier play has not really installed or unmasked it.
    task = {"systemd": arguments, "ignore_errors": Jinja("{{ ansible_check_mode }}")}
    return Recipe("Start a service", {"unit": step.unit}, [task])


@recipe.register(steps.RestartService)
def _restart_service(step: steps.RestartService) -> Recipe:
    mark, needed = Jinja("{{ repair_backups }}/restarted-{{ repair_unit }}"), ["not repair_found.stat.exists"]
    note = {"path": mark, "state": "directory", "mode": "0700"}
    tasks: List[Task] = [
        {
            "name": "See whether this repair has restarted it already",
            "stat": {"path": mark},
            "register": "repair_found",
        },
        {"systemd": {"name": Jinja("{{ repair_unit }}"), "state": "restarted"}, "when": needed},
        {"name": "Note the restart", "file": note, "when": needed},
    ]
    return Recipe("Restart a service", {"unit": step.unit}, tasks)


@recipe.register(steps.SetHostname)
def _set_hostname(step: steps.SetHostname) -> Recipe:
    """The hostname module refuses each distribution that is newer than its Ansible."""
    command = "hostnamectl set-hostname {{ repair_hostname | quote }}"
    tasks = _by_command("Read the hostname", "uname -n", "repair_found.stdout != repair_hostname", command)
    return Recipe("Give the host its Node's name", {"hostname": step.name}, tasks)


@recipe.register(steps.RefreshFacts)
def _refresh_facts(step: steps.RefreshFacts) -> Recipe:
    return Recipe("Gather the facts anew", {}, [{"setup": {}, "when": ["not ansible_check_mode"]}])


def _for_each_object(query: str, needed: str, module: str, command: str) -> List[Task]:
    label = {"loop_control": {"label": Jinja("{{ item.item.name }}")}}
    ask = {"command": Jinja(query), "with_items": Jinja("{{ repair_objects }}"), **_ONLY_READS, **_FOR_OC}
    each = {"with_items": Jinja("{{ repair_found.results }}"), **label}
    return [
        dict(name="Ask the API", **ask),
        {module: Jinja(command), "changed_when": True, "when": [needed], **each, **_FOR_OC},
        _in_check_mode(command, needed, **each),
    ]


@recipe.register(steps.PatchObject)
def _patch_object(step: steps.PatchObject) -> Recipe:
    field, value = _only_leaf(step.patch)
    shown = str(value).lower() if value is True else value or ""  # The API leaves out what is false.
    target = {"kind": step.kind, "name": step.name, "field": f"jsonpath={{{field}}}", "shows": shown}
    tasks = _for_each_object(
        "oc get {{ item.kind | quote }} {{ item.name | quote }} -o {{ item.field | quote }}",
        "item.stdout != item.item.shows",
        "command",
        "oc patch {{ item.item.kind | quote }} {{ item.item.name | quote }} -p {{ item.item.patch | to_json | quote }}",
    )
    return Recipe("Patch objects", {"objects": [dict(target, patch=step.patch)]}, tasks)


def _only_leaf(patch: Any, field: str = "") -> Tuple[str, Any]:
    if not isinstance(patch, Mapping):
        return field, patch
    ((key, value),) = patch.items()
    return _only_leaf(value, field + "." + key.replace(".", r"\."))


@recipe.register(steps.CreateObject)
def _create_object(step: steps.CreateObject) -> Recipe:
    target = {"kind": step.kind, "name": step.manifest["metadata"]["name"], "manifest": step.manifest}
    tasks = _for_each_object(
        "oc get {{ item.kind | quote }} {{ item.name | quote }}",
        "item.rc != 0",
        "shell",
        "printf %s {{ item.item.manifest | to_json | quote }} | oc create -f -",
    )
    return Recipe("Create objects", {"objects": [target]}, tasks)
