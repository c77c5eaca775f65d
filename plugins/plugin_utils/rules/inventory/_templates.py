# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Jinja that fails. The upgrade templates all of a host's variables at once, even those that it has no use for."""

from typing import Dict, List, Mapping, Tuple

from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import ASSUMED, FAIL, WARN, Finding, Fix, only_later, worst
from ...basics._phases import BEFORE
from ...basics._words import listed
from ...model._upgrade import Host, Upgrade
from ...model.inventory._refusals import cluster_hosts, sanitized
from ...releases._builds import BUILDS
from ...releases._variables import ANSIBLES_WITH_LAZY_HOSTVARS, FIRST_ANSIBLE_CORE
from ...releases._versions import numbers
from ...snapshot._variables import BROKEN, BROKEN_TEMPLATE
from ...upstream._causes import task_of
from .._check import cluster_check

_FIXES = {
    "lookup": "Put back what the lookup reads, on the controller and at an absolute path, or remove the variable.",
    "vault": "Give the upgrade, and these checks, the vault password with --ask-vault-pass.",
}


@cluster_check(phases=BEFORE, by_hand=UNKNOWN_VALUE)
def templates(upgrade: Upgrade) -> Finding:
    """Every variable can be templated, including those that the upgrade does not use.

    Fix: Correct the template, or remove the variable.
    """
    hosts = cluster_hosts(upgrade)
    sufferers: Dict[Tuple[str, str, str], List[Host]] = {}
    for host in hosts:
        for name, obstacle in host.variables.obstacles.items():
            # If a check reads the vaulted variable, that check reports it.
            if obstacle["kind"] in BROKEN and not (obstacle["kind"] == "vault" and not host.variables.can_read(name)):
                sufferers.setdefault((name, obstacle["kind"], obstacle["cause"]), []).append(host)
    findings = [_broken(upgrade, *flaw, sufferers[flaw]) for flaw in sorted(sufferers)]
    return worst(findings, "No template fails.")._replace(evidence=_assumed(hosts))


def _broken(upgrade: Upgrade, name: str, kind: str, cause: str, hosts: List[Host]) -> Finding:
    names = [host.name for host in hosts]
    if upgrade.does(BUILDS.TEMPLATES_EVERY_HOSTS_VARIABLES):
        reached = not sanitized(upgrade).isdisjoint(names)
        breaks = f"{task_of('broken_template')}, which templates every variable, and may hide the reason."
    else:
        reached = upgrade.first_master.name in names
        breaks = "The first task that looks the host up in hostvars, which templates every variable."
    is_lazy = ANSIBLES_WITH_LAZY_HOSTVARS[0] <= upgrade.ansible_version < ANSIBLES_WITH_LAZY_HOSTVARS[1]
    spared = is_lazy and hosts[0].variables.can_read(name)  # The upgrade reads every variable that a check reads.
    if spared:
        breaks = "A task that reads it, if there is one. Other Ansibles than this one template every variable."
    elif not reached:
        breaks = only_later("a phase gets to the host", breaks, "Perhaps nothing")
    return Finding(
        FAIL if reached and not spared and _fails_in_the_upgrade_too(upgrade, kind) else WARN,
        f"The variable {name} cannot be read: {cause}.",
        f"{name} on {listed(names, most=3)}",
        breaks,
        Fix(_FIXES.get(kind, "Correct the variable's template, or remove the variable.")),
        cause=BROKEN_TEMPLATE,
        cluster_wide=True,
    )


def _fails_in_the_upgrade_too(upgrade: Upgrade, kind: str) -> bool:
    """Whether the upgrade will get this error too. It may be given the vault password, or run on another Ansible."""
    if kind in ("lookup", "syntax"):
        return True
    return kind != "vault" and numbers(upgrade.snapshot["controller"]["ansible_version"]) < FIRST_ANSIBLE_CORE


def _assumed(hosts: List[Host]) -> Mapping[str, str]:
    untried = {name for host in hosts for name, each in host.variables.obstacles.items() if each["kind"] == "not_run"}
    cached = [host.name for host in hosts if host.inventory.get("used_cached_facts")]
    sentences = []
    if untried:
        sentences.append(f"The lookups in {listed(sorted(untried))} may change something, and were not tried.")
    if cached:
        sentences.append(f"Variables of {listed(cached)} were evaluated with facts from Ansible's cache.")
    return {ASSUMED: " ".join(sentences)} if sentences else {}
