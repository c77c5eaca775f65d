# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What repair.yml and undo.yml share: tags, backups, and the test that a host is the one that was checked."""

import re
from typing import Any, Dict, Iterable, List, Mapping, Optional, Sequence

from ....module_utils.host._editable_files import EditableFile
from ....module_utils.probes._platform import Platform
from ...judge._commands import pattern_for
from ...model._upgrade import Upgrade
from ...snapshot._answers import failed, if_known
from .._terminal import printable
from ._tasks import Task
from ._yaml import Jinja, Noted

Play = Dict[str, Any]

_LONGEST_NAME = 200
# What the oldest Ansibles force on us, and ansible-lint would otherwise mark.
_LINT_RULES = {
    "command-instead-of-module": r"systemctl ",
    "package-latest": r"'state': 'latest'",
    "risky-shell-pipe": r" \| oc ",
}


def backups_of(upgrade: Upgrade) -> str:
    return "/var/lib/ocp-upgrade-repair/" + re.sub("[-:]", "", upgrade.snapshot["taken_at"])


def play(name: str, hosts: Iterable[str], variables: Mapping[str, Any], tasks: Sequence[Task], **options: Any) -> Play:
    return {
        "name": as_name(name),
        "hosts": [pattern_for(host) for host in hosts],
        "become": True,
        "gather_facts": False,
        **options,
        **({"vars": {"repair_" + key: value for key, value in variables.items()}} if variables else {}),
        "tasks": list(tasks),
    }


def as_name(text: str) -> str:
    """Ansible templates a name, and shows it as it is."""
    name = printable(text).replace("{", "(").replace("}", ")")
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "..."


def tagged(task: Task, tags: Sequence[str], when: Sequence[str] = ()) -> Task:
    conditions = [Jinja(each) for each in (*when, *task.get("when", ()))]
    action = repr({key: value for key, value in task.items() if key != "debug"})
    excused = ["fqcn"] + [rule for rule, sign in _LINT_RULES.items() if re.search(sign, action)]
    return {
        **{key: value for key, value in task.items() if key != "when"},
        **({"when": conditions[0] if len(conditions) == 1 else conditions} if conditions else {}),
        "tags": Noted(tags, "noqa: " + " ".join(excused)),
    }


def by_host(values: Mapping[str, Mapping[str, Any]]) -> Dict[str, Any]:
    """A play's variables from each host's. What differs between the hosts goes into one table."""
    first = next(iter(values.values()))
    differing = [name for name in first if any(own[name] != first[name] for own in values.values())]
    variables = dict(first)
    for name in differing:
        variables[name] = Jinja(f"{{{{ repair_by_host[inventory_hostname]['{name}'] }}}}")
    if differing:
        variables["by_host"] = {host: {name: own[name] for name in differing} for host, own in values.items()}
    return variables


def platform_of(upgrade: Upgrade, host: str) -> Optional[Platform]:
    """A master outside --limit may still have answered for the API."""
    api = upgrade.delegated.get("api")
    answers = upgrade.host(host).answers or (api if api and api.get("host") == host else None)
    platform = answers.get("platform") if answers else None
    return None if platform is None or failed(platform) else platform


def real_path(upgrade: Upgrade, host: str, path: str) -> str:
    """Ansible 2.3 and 2.4 would put the edited file in the place of a link to it."""
    return file_when_checked(upgrade, host, path).get("link_to", path)


def file_when_checked(upgrade: Upgrade, host: str, path: str) -> EditableFile:
    platform = platform_of(upgrade, host)
    return (platform.get("editable_files", {}).get(path) if platform else None) or EditableFile()


def identity_of(upgrade: Upgrade, host: str) -> List[str]:
    """Clones of a virtual machine share a machine-id, and differ in their UUID."""
    platform, identity = platform_of(upgrade, host), if_known(lambda: upgrade.host(host).answer("node_identity"))
    marks = [platform and platform["machine_id"], identity and identity["dmi"]["product_uuid"]]
    return [mark.lower() for mark in marks if mark and isinstance(mark, str)]


REFUSE_STRANGERS: List[Task] = [
    {
        "name": "Read the machine's identity",
        "command": "cat /etc/machine-id /sys/class/dmi/id/product_uuid",
        "register": "repair_found",
        "changed_when": False,
        "failed_when": "'stdout' not in repair_found",
        "check_mode": False,
    },
    {
        "name": "Refuse a host that is not the machine that was checked",
        "fail": {"msg": "This is not the machine that was checked, or it has no machine-id. Run the checks again."},
        "when": [
            "repair_identity | length == 0"
            " or repair_identity | difference(repair_found.stdout.lower().split()) | length > 0"
        ],
    },
]
