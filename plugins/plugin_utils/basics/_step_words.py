# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A step in words, and as the report's JSON."""

import re
from typing import Any, Callable, Dict, Mapping

from . import _steps as steps

ON_HOST, IN_API, IN_INVENTORY = "host", "api", "inventory"
_LONGEST_VALUE = 60
_STAYS_TEXT = re.compile(r"([A-Za-z_/]|-?\d+\.\d+\.)[^\s#;'\"]*")


def ini_value(value: Any) -> str:
    """Ansible reads a value of an INI inventory as a Python literal, if it is one."""
    if isinstance(value, str):
        return value if _STAYS_TEXT.fullmatch(value) and value not in ("True", "False", "None") else repr(value)
    return repr(value)  # `false` would stay a text, which counts as true where a playbook omits the bool filter.


def _assignment(name: str, value: Any) -> str:
    text = ini_value(value)
    return f"{name}={text}" if len(text) <= _LONGEST_VALUE else name


def _for(host: Any) -> str:
    return f" for {host}" if host else ""


def _json_key(step: steps.SetJsonKey) -> str:
    name = ".".join(filter(None, [step.section, step.key]))
    change = f"Remove {name} from" if step.value is None else f"Set {_assignment(name, step.value)} in"
    return f"{change} {step.path}"


_WORDS: Dict[type, Callable[[Any], str]] = {
    steps.SwitchRepository: lambda step: f"{'Enable' if step.enabled else 'Disable'} {step.repository}",
    steps.InstallPackage: lambda step: f"{'Update' if step.latest else 'Install'} {step.name}",
    steps.SwitchExcluder: lambda step: f"{'Put back' if step.excluding else 'Lift'} {step.name}",
    steps.ReplaceText: lambda step: f"{step.purpose} in {step.path}",
    steps.SetJsonKey: _json_key,
    steps.WriteFile: lambda step: f"Write {step.path}",
    steps.CopyFile: lambda step: f"Copy {step.source} to {step.path}",
    steps.SetMode: lambda step: f"Give {step.path} the mode {step.mode}",
    steps.SetSelinuxType: lambda step: f"Label {step.path} as {step.type}",
    steps.UnmaskService: lambda step: f"Unmask {step.unit}",
    steps.StartService: lambda step: f"{'Enable and start' if step.enabled else 'Start'} {step.unit}",
    steps.RestartService: lambda step: f"Restart {step.unit}",
    steps.SetHostname: lambda step: f"Set the hostname to {step.name}",
    steps.RefreshFacts: lambda step: "Gather the facts anew",
    steps.PatchObject: lambda step: f"Patch the {step.kind} {step.name}",
    steps.CreateObject: lambda step: f"Create the {step.kind} {step.manifest['metadata']['name']}",
    steps.SetVariable: lambda step: f"Set {_assignment(step.name, step.value)}{_for(step.host)}",
    steps.RemoveVariable: lambda step: f"Remove {step.name}{_for(step.host)}",
    steps.AddToGroup: lambda step: f"Add {step.host} to [{step.group}]",
    steps.MoveToGroup: lambda step: f"Move {step.host} from [{step.old_group}] to [{step.group}]",
}
_KINDS = {kind: re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower() for kind in _WORDS}
_TYPES = {name: kind for kind, name in _KINDS.items()}


def in_words(step: steps.Step) -> str:
    return _WORDS[type(step)](step)


def as_data(step: steps.Step) -> Dict[str, Any]:
    where = (
        IN_INVENTORY if isinstance(step, steps.IN_INVENTORY) else IN_API if isinstance(step, steps.IN_API) else ON_HOST
    )
    return {"kind": _KINDS[type(step)], "where": where, "text": in_words(step), "details": dict(step._asdict())}


def from_data(data: Mapping[str, Any]) -> steps.Step:
    return _TYPES[data["kind"]](**data["details"])
