# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns fixes into commands that can be pasted on the controller."""

import re
from shlex import quote
from typing import Any, Dict, Iterable, Iterator, List, Optional, Sequence, Tuple

from ..basics._finding import Fix
from ..model._upgrade import Upgrade

# Linux refuses an argument of more than 128 KiB.
_LONGEST_PATTERN = 100 * 1024
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_SECTION = re.compile(r"\[[\w:-]+\]")


def remedy(upgrade: Upgrade, fixes: Sequence[Tuple[Optional[str], Fix]]) -> Dict[str, Any]:
    """One remedy for these hosts' fixes, which have one text. Hosts with the same script share a command."""
    inventory = " ".join("-i " + quote(source) for source in upgrade.snapshot["controller"]["inventory_sources"])
    hosts_by_script: Dict[str, List[str]] = {}
    for host, fix in fixes:
        if host and fix.on_host:
            hosts_by_script.setdefault(" && ".join(fix.on_host), []).append(host)
    commands = [line.replace("{inventory}", inventory) for _host, fix in fixes for line in fix.on_controller]
    for script, hosts in hosts_by_script.items():
        commands += _ad_hoc(inventory, hosts, script)
    for script in dict.fromkeys(" && ".join(fix.on_master) for _host, fix in fixes if fix.on_master):
        commands += _ad_hoc(inventory, [_working_master(upgrade)], script)
    return {
        "text": fixes[0][1].text,
        "commands": list(dict.fromkeys(commands)),
        "inventory": _by_section(fix.inventory for _host, fix in fixes),
        "disrupts": " ".join(dict.fromkeys(fix.disrupts for _host, fix in fixes if fix.disrupts)) or None,
    }


def _working_master(upgrade: Upgrade) -> str:
    asked = upgrade.snapshot["cluster"].get("api", {}).get("host")
    return str(asked) if asked in upgrade.members("masters") else upgrade.first_master.name


def _ad_hoc(inventory: str, hosts: Sequence[str], script: str) -> Iterator[str]:
    # Ansible templates its arguments. Braces only occur inside quoted values, where '' parts them for Jinja alone.
    inert = re.sub(r"\{(?=[{%#])", "{''", script)
    for pattern in _patterns(hosts):
        yield " ".join(filter(None, ["ansible", quote(pattern), inventory, "-b -m shell -a", _legibly_quoted(inert)]))


def _legibly_quoted(script: str) -> str:
    """shlex.quote makes five characters of each apostrophe. Double quotes do where nothing in them would expand."""
    if "'" not in script or re.search(r"[!$`\\]", script):
        return quote(script)
    return '"' + script.replace('"', '\\"') + '"'


def _patterns(hosts: Sequence[str]) -> Iterator[str]:
    terms: List[str] = []
    length = 0
    for term in map(_only, hosts):
        size = len(term.encode("utf-8", "replace")) + 1
        if terms and length + size > _LONGEST_PATTERN:
            yield ",".join(terms)
            terms, length = [], 0
        terms.append(term)
        length += size
    yield ",".join(terms)


def _only(name: str) -> str:
    """A pattern for this host alone. As it stands, ``!db`` would mean every other host, and ``a,b`` two."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return "~^{0}$".format(re.sub(r"[^\w\x80-\U0010ffff]", lambda mark: rf"\x{ord(mark.group()):02x}", name))


def _by_section(edits: Iterable[Sequence[str]]) -> List[str]:
    """Join inventory edits, so that each line stays under its own [section]."""
    sections: Dict[str, Dict[str, None]] = {"": {}}
    for lines in edits:
        section = sections[""]
        for line in lines:
            if _SECTION.fullmatch(line):
                section = sections.setdefault(line, {})
            section[line] = None
    return [line for section in sections.values() for line in section]
