# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes the operator's instructions for one hop, in order, with the commands to paste."""

from typing import Any, Dict, List, Mapping, Sequence, Set

from ...module_utils.repair._step import Step
from ..basics._by_hand import on_host
from ..basics._finding import BLOCKING
from ..basics._phases import Phase
from ..basics._steps import RemoveVariable, SetVariable, as_data
from ..basics._words import hosts_in_brief, listed
from ..judge._commands import run_options, shell_line, to_paste
from ..judge._remedy import inventory_lines
from ..model._own_playbooks import own_playbook
from ..model._upgrade import Upgrade
from ..model.packages._repositories import raw_offers, switch
from ..releases._hops import SOURCE_URL, TAG, UPGRADES
from ..releases._versions import Version, dotted, numbers
from ._inventory import Edit
from ._preparations import Preparation
from ._repositories import release_name
from ._stages import Stage

Row = Mapping[str, Any]

_TITLES = {"control_plane": "the control plane", "nodes": "the nodes", "upgrade": "the cluster"}
_PLAYBOOKS = {"control_plane": "upgrade_control_plane.yml", "nodes": "upgrade_nodes.yml", "upgrade": "upgrade.yml"}
_AFTERWARDS = {"control_plane": "after_control_plane", "nodes": "after_nodes", "upgrade": "after_nodes"}


class Tools:
    """Tracks the installers and the Ansibles on the controller. The first hop that needs one fetches it."""

    def __init__(self, today: Upgrade) -> None:
        self._controller = today.snapshot["controller"]
        self._fetched: Set[str] = set()

    def tree(self, build: Version) -> str:
        installer = self._controller["installer"]
        is_there = installer.get("dir") and numbers(installer["version"]) == build
        return str(installer["dir"]) if is_there else "openshift-ansible-" + dotted(build)

    def ansible_playbook(self, version: Version) -> str:
        is_running = numbers(self._controller["ansible_version"])[: len(version)] == version
        return "ansible-playbook" if is_running else f"ansible-{dotted(version)}/bin/ansible-playbook"

    def fetch(self, builds: Sequence[Version], ansible: Version) -> List[str]:
        commands = [
            f"git clone --depth 1 --branch {TAG.format(build=dotted(build))} {SOURCE_URL} {self.tree(build)}"
            for build in builds
            if self.tree(build) != self._controller["installer"].get("dir")
        ]
        folder = self.ansible_playbook(ansible).rpartition("/bin/")[0]
        if folder:
            pin = "ansible==" + dotted(ansible) + ".*" * (len(ansible) < 3)
            install = shell_line([folder + "/bin/pip", "install", pin])
            commands.append(f"virtualenv --python=python2 --system-site-packages {folder} && {install}")
        new = [command for command in dict.fromkeys(commands) if command not in self._fetched]
        self._fetched.update(new)
        return new


def instructions_of(stage: Stage, tools: Tools, edits: Sequence[Row]) -> List[Row]:
    hop = stage.hop
    builds = [each.build for each in stage.preparations] + [hop.build]
    instructions = [_instruction("tools", "Get the tools", commands=tools.fetch(builds, hop.ansible))]
    instructions += [_preparation(stage, tools, each) for each in stage.preparations if each.one_way]
    instructions.append(
        _instruction("repositories", "Switch the repositories", _about_repositories(stage), _switching(stage))
    )
    if edits:
        instructions.append(
            _instruction("inventory", "Edit the inventory", "An earlier hop may need what these edits change.")
        )
    instructions += [_preparation(stage, tools, each) for each in stage.preparations if not each.one_way]
    instructions += [_upgrade(stage, tools, phase) for phase in hop.phases]
    return [each for each in instructions if each["text"] or each["commands"]]


def _instruction(kind: str, title: str, text: str = "", commands: Sequence[str] = ()) -> Row:
    return {"kind": kind, "title": title, "text": text, "commands": list(commands)}


def _name(gate: Upgrade) -> str:
    return release_name(gate, gate.target)


def _installer(stage: Stage, tools: Tools, build: Version, playbook: str) -> str:
    program = tools.ansible_playbook(stage.hop.ansible)
    return shell_line([program, *run_options(stage.gates[0]), f"{tools.tree(build)}/{playbook}"])


def _preparation(stage: Stage, tools: Tools, preparation: Preparation) -> Row:
    command = _installer(stage, tools, preparation.build, preparation.playbook)
    return dict(
        _instruction("one_way" if preparation.one_way else "playbook", preparation.title, preparation.text, [command]),
        mends=preparation.fixes,
    )


def _upgrade(stage: Stage, tools: Tools, phase: Phase) -> Row:
    hop, gate = stage.hop, stage.gates[0]
    settings = {"target": _name(gate), "installer_dir": tools.tree(hop.build), "ansible_version": dotted(hop.ansible)}
    # Ansible splits the text of -e at blanks.
    texts = (f"preflight_{name}=" + (f'"{value}"' if " " in value else value) for name, value in settings.items())
    options = run_options(gate) + [word for text in texts for word in ("-e", text)]
    before, after = (
        shell_line(["ansible-playbook", own_playbook(gate, name), *options])
        for name in ("before_" + phase, _AFTERWARDS[phase])
    )
    upgrade = _installer(stage, tools, hop.build, UPGRADES.format(*hop.target) + "/" + _PLAYBOOKS[phase])
    text = ""
    if not hop.upgrades_control_plane:
        text = f"The masters run {_name(gate)} already. If their phase did not end well, repeat it first."
    return dict(
        _instruction("upgrade", "Upgrade " + _TITLES[phase], text, [f"{before} && {upgrade}", after]), phase=phase
    )


def _switching(stage: Stage) -> List[str]:
    gate, commands = stage.gates[0], []
    for name, needed in stage.switches.items():
        states = [(repo, False) for repo in needed.disable] + [(repo, True) for repo in needed.enable]
        steps = [switch(raw_offers(gate.host(name)), *state) for state in states]
        commands.append((name, [on_host(*step.command(step.enabled)) for step in steps]))
    return to_paste(gate, commands)


def _about_repositories(stage: Stage) -> str:
    hosts_by_repos: Dict[Sequence[str], List[str]] = {}
    for name, needed in stage.switches.items():
        hosts_by_repos.setdefault(needed.lacking, []).append(name)
    sentences = [
        f"There is no {listed(repos, last='or')} on {hosts_in_brief(names)}."
        for repos, names in hosts_by_repos.items()
        if repos
    ]
    return " ".join(
        sentences + ["Provide and enable what is lacking, by a subscription or from a mirror."] * bool(sentences)
    )


def inventory_edits(stage: Stage, fixes: Sequence[Row]) -> List[Row]:
    """List the edits that every cluster needs for this hop, and those that fix what first blocks in it."""
    edits = [_as_data(edit) for edit in stage.edits]
    for fix in fixes:
        steps = [step for step in fix["steps"] if step["where"] == "inventory"]
        is_about_variables = fix["check"].startswith("inventory.") or fix["check"] == "node_name.variables"
        if fix["status"] in BLOCKING and (steps or fix["inventory"] or is_about_variables):
            edit = {
                "text": _naming(fix["text"], steps),
                "reason": fix["summary"],
                "hosts": fix["hosts"],
                "lines": fix["inventory"],
            }
            edits.append(dict(edit, steps=steps, check=fix["check"]))
    return edits


def _naming(text: str, steps: Sequence[Row]) -> str:
    """A finding's fix may leave the names to its other lines, which the plan does not show."""
    removed = [step["details"]["name"] for step in steps if step["kind"] == "remove_variable"]
    unnamed = [name for name in removed if name not in text]
    return f"{text} The variables to remove: {listed(unnamed, most=len(unnamed))}." if unnamed else text


def _as_data(edit: Edit) -> Row:
    steps = [] if edit.is_open else _typed(edit)
    return {
        "text": f"Change {edit.variable}." if edit.is_open else _typed(edit._replace(hosts=()))[0].words() + ".",
        "reason": edit.reason,
        "hosts": list(edit.hosts),
        "lines": inventory_lines(steps),
        "steps": [as_data(step) for step in steps],
        "check": None,
    }


def _typed(edit: Edit) -> List[Step]:
    if edit.value is None:
        return [RemoveVariable(edit.variable)]
    for_hosts: List[Step] = [SetVariable(edit.variable, edit.value, host, "nodes") for host in edit.hosts]
    return for_hosts or [SetVariable(edit.variable, edit.value)]
