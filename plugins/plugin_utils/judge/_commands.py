# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns steps and a person's commands into lines that can be pasted on the controller."""

import json
import re
from shlex import quote
from typing import Dict, Iterator, List, Optional, Sequence, Tuple

from ..basics import _steps as steps
from ..basics._by_hand import CONTROLLER, HOST, MASTER, Command, on_host, on_master, with_ansible
from ..model._upgrade import Upgrade

ADMIN_KUBECONFIG = "/etc/origin/master/admin.kubeconfig"
# Linux refuses an argument of more than 128 KiB.
_LONGEST_PATTERN = 100 * 1024
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


def run_options(upgrade: Upgrade) -> List[str]:
    """What another Ansible command needs to reach the same hosts as the same user."""
    controller = upgrade.snapshot["controller"]
    inventory = [word for source in controller["inventory_sources"] for word in ("-i", source)]
    return inventory + list(controller.get("login_options", ()))


def shell_line(words: Sequence[str]) -> str:
    return " ".join(map(quote, words))


def to_paste(upgrade: Upgrade, commands: Sequence[Tuple[Optional[str], Sequence[Command]]]) -> List[str]:
    """For each host its commands, in order. Hosts with the same ones share a line."""
    options, lines = run_options(upgrade), []
    hosts_by_script: Dict[str, Dict[str, None]] = {}
    for host, own in commands:
        lines += [shell_line([*each.words, *options]) for each in own if each.where == CONTROLLER]
        for where in (HOST, MASTER):
            script = " && ".join(_script(each) for each in own if each.where == where)
            if script:
                name = host if host and where == HOST else working_master(upgrade)
                hosts_by_script.setdefault(script, {})[name] = None
    for script, hosts in hosts_by_script.items():
        lines += _ad_hoc(shell_line(options), list(hosts), script)
    return list(dict.fromkeys(lines))


def _script(command: Command) -> str:
    if isinstance(command.words, str):
        return command.words
    return (f"KUBECONFIG={ADMIN_KUBECONFIG} " if command.words[0] == "oc" else "") + shell_line(command.words)


def commands_for(step: steps.Step) -> List[Command]:
    """The step for someone who prefers a shell to repair.yml. A file that is edited is first copied to ``<name>~``."""
    if isinstance(step, steps.IN_INVENTORY):
        return []
    if isinstance(step, steps.RefreshFacts):
        return [with_ansible("ansible", "all", "-m", "meta", "-a", "clear_facts")]
    if isinstance(step, steps.PatchObject):
        return [on_master("oc", "patch", step.kind, step.name, "-p", json.dumps(step.patch))]
    if isinstance(step, steps.CreateObject):
        return [
            Command(MASTER, f"echo {quote(json.dumps(step.manifest))} | KUBECONFIG={ADMIN_KUBECONFIG} oc create -f -")
        ]
    return _file_commands(step) or [on_host(*_host_command(step))]


def switch_command(step: steps.SwitchRepository) -> List[str]:
    verb = "enable" if step.enabled else "disable"
    return {
        "subscription-manager": ["subscription-manager", "repos", f"--{verb}={step.repository}"],
        "dnf": ["dnf", "config-manager", f"--set-{verb}d", step.repository],
        "yum": ["yum-config-manager", f"--{verb}", step.repository],
    }[step.manager]


def _file_commands(step: steps.Step) -> List[Command]:
    if isinstance(step, steps.ReplaceText):
        script = "s/{0}/{1}/g".format(*(text.replace("/", r"\/") for text in (step.pattern, step.replacement)))
        return [on_host("sed", "-i~", "--follow-symlinks", "-r", script, step.path)]
    if isinstance(step, steps.SetJsonKey):
        return [on_host("cp", "-p", step.path, step.path + "~"), on_host("python", "-c", _json_edit(step))]
    if isinstance(step, steps.CopyFile):
        return [on_host("install", "-D", "--backup", "-m", step.mode, step.source, step.path)]
    if isinstance(step, steps.WriteFile):
        install = shell_line(["install", "-D", "--backup", "-m", step.mode, "/dev/stdin", step.path])
        return [Command(HOST, f"printf %s {quote(step.content)} | {install}")]
    return []


def _json_edit(step: steps.SetJsonKey) -> str:
    path, section, key = map(json.dumps, (step.path, step.section, step.key))
    value = json.dumps(step.value) if isinstance(step.value, str) else repr(step.value)
    change = f"pop({key}, None)" if step.value is None else f"update([({key}, {value})])"
    change = f"f.setdefault({section}, dict()).{change}" if step.key else f"f[{section}] = {value}"
    read = f"import json; p = {path}; f = json.load(open(p))"
    return f'{read}; {change}; json.dump(f, open(p, "w"))'


def _host_command(step: steps.Step) -> List[str]:
    if isinstance(step, steps.SwitchRepository):
        return switch_command(step)
    if isinstance(step, steps.InstallPackage):
        return [step.manager, "-y", "update" if step.latest else "install", step.name]
    if isinstance(step, steps.SwitchExcluder):
        return [step.name, "exclude" if step.excluding else "unexclude"]
    if isinstance(step, steps.StartService):
        return ["systemctl", *(["enable", "--now"] if step.enabled else ["start"]), step.unit]
    program = {
        steps.SetMode: ["chmod"],
        steps.SetSelinuxType: ["chcon", "-t"],
        steps.UnmaskService: ["systemctl", "unmask"],
        steps.RestartService: ["systemctl", "restart"],
        steps.SetHostname: ["hostnamectl", "set-hostname"],
    }[type(step)]
    return program + [str(field) for field in reversed(step)]  # These programs take the path last.


def working_master(upgrade: Upgrade) -> str:
    asked = upgrade.delegated.get("api", {}).get("host")
    return str(asked) if asked in upgrade.members("masters") else upgrade.first_master.name


def _ad_hoc(options: str, hosts: Sequence[str], script: str) -> Iterator[str]:
    # Ansible templates its arguments. Braces only occur inside quoted values, where '' parts them for Jinja alone.
    inert = re.sub(r"\{(?=[{%#])", "{''", script)
    for pattern in _patterns(hosts):
        yield " ".join(filter(None, ["ansible", quote(pattern), options, "-b -m shell -a", _legibly_quoted(inert)]))


def _legibly_quoted(script: str) -> str:
    """shlex.quote makes five characters of each apostrophe. Double quotes do where nothing in them would expand."""
    if "'" not in script or re.search(r"[!$`\\]", script):
        return quote(script)
    return '"' + script.replace('"', '\\"') + '"'


def _patterns(hosts: Sequence[str]) -> Iterator[str]:
    terms: List[str] = []
    length = 0
    for term in map(pattern_for, hosts):
        size = len(term.encode("utf-8", "replace")) + 1
        if terms and length + size > _LONGEST_PATTERN:
            yield ",".join(terms)
            terms, length = [], 0
        terms.append(term)
        length += size
    yield ",".join(terms)


def pattern_for(name: str) -> str:
    """A pattern for this host alone. As it stands, ``!db`` would mean every other host, and ``a,b`` two."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return "~^{0}$".format(re.sub(r"[^\w\x80-\U0010ffff]", lambda mark: rf"\x{ord(mark.group()):02x}", name))
