# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A host's repositories: whether their answer can be trusted, and why a package cannot be had from them."""

import re
from shlex import quote
from typing import Any, Dict, List, Mapping, Optional, Sequence

from .. import _releases as releases
from .._finding import FAIL, UNKNOWN, WARN, Finding, Fix, Undecided
from .._memo import once_each
from .._offers import Build, Lifted, Offers, Spec
from .._versions import release_of
from .._words import listed
from ._host import Host, not_in_snapshot
from ._upgrade import Upgrade

# Causes that rules of several groups run into.
TARGET_NOT_OFFERED = "the target is not offered"
LATER_RELEASE_OFFERED = "a later release is offered"
OPENSHIFT_EXCLUDED = "OpenShift's rpms stay excluded"

_FAULTS = {
    "forbidden": ("refuses this host (403)", "Check the host's subscription and its entitlement to the repository."),
    "expired_entitlement": ("needs an entitlement that has expired", "Renew it with subscription-manager refresh."),
    "timeout": ("does not answer", "Repair the repository or its proxy, or disable it."),
    "tls": ("fails its TLS handshake", "Correct the repository's sslcacert, sslclientcert and sslclientkey."),
}
_FILTERS = {
    "exclude": "exclude={pattern} in {config}",
    "repo_exclude": "exclude={pattern} of repository {repo}",
    "includepkgs": "includepkgs of repository {repo}",
    "versionlock": "versionlock",
    "priority": "the priority of another repository",
}


@once_each
def _offers_by_answer(upgrade: Upgrade) -> Dict[int, Offers]:
    """Hosts that gave the same answer share one object, and so one piece of work."""
    return {}


def raw_offers(host: Host) -> Offers:
    answer, shared = host.answer("packages"), _offers_by_answer(host.upgrade)
    if id(answer) not in shared:
        shared[id(answer)] = Offers(answer)
    return shared[id(answer)]


def offers(host: Host, *names: str) -> Offers:
    """The host's offers of these packages, unless yum itself would refuse to work."""
    found = raw_offers(host)
    fatal = [repo for repo in found.repositories("failed") if not repo["skip_if_unavailable"]]
    if fatal:
        raise Undecided(
            failed_repositories(found, fatal, UNKNOWN, "The first yum task: yum stops at such a repository.")
        )
    unasked = [name for name in names if not found.knows(name)]
    if unasked:
        raise not_in_snapshot("the builds of " + listed(unasked))
    return found


def failed_repositories(found: Offers, repos: Sequence[Mapping[str, Any]], status: str, breaks: str) -> Finding:
    default = ("cannot be read", "Repair the repository, or disable it.")
    faults = [(repo["id"],) + _FAULTS.get(repo["error"]["kind"], default) for repo in repos]
    return Finding(
        status,
        "Repository {}.".format(listed("{} {}".format(name, fault) for name, fault, _ in faults)),
        found="; ".join(dict.fromkeys(repo["error"]["message"] for repo in repos)),
        breaks=breaks,
        fix=Fix(" ".join(dict.fromkeys(fix for _, _, fix in faults))),
        evidence={"repositories": [repo["id"] for repo in repos]},
        cause="failed repository",
    )


def switch_command(found: Offers, switch: str, repo: str) -> str:
    """The command that enables or disables a repository for good."""
    if repo.startswith("rhel-") and found.answer["manager"] == "yum":
        return "subscription-manager repos --{}={}".format(switch, quote(repo))
    if found.answer["manager"] == "dnf":
        return "dnf config-manager --set-{}d {}".format(switch, quote(repo))
    return "yum-config-manager --{} {}".format(switch, quote(repo))


def describe(builds: Sequence[Build]) -> str:
    """The newest of these builds, and where it is."""
    offered = [build for build in builds if build.repo]
    if offered:
        return "{} in {}".format(offered[-1].version, offered[-1].repo)
    return "{}, installed".format(builds[-1].version) if builds else "no build in any enabled repository"


def unavailable(host: Host, specs: Sequence[Spec], lifted: Lifted, breaks: str, other_fix: str = "") -> Finding:
    """Say why yum will not find these specs. ``lifted`` tells which filters are out of the way by then."""
    found, wanted = offers(host), listed(map(str, specs), most=2)
    hidden = [build for spec in specs for build in found.in_repositories(spec)[-1:]]
    if len(hidden) == len(specs):
        return _hidden(found, wanted, hidden, lifted, breaks)
    skipped_silently = found.repositories("failed")
    if skipped_silently:
        consequence = "yum skips the repository in silence, and no other offers {}.".format(wanted)
        return failed_repositories(found, skipped_silently, UNKNOWN, consequence)
    summary = "No enabled repository offers {}.".format(listed(map(str, specs), most=2, last="or"))
    builds = found.builds(Spec(specs[0].name))
    finding = Finding(FAIL, summary, describe(builds), breaks, evidence={"specs": [str(spec) for spec in specs]})
    if any(build.repo and release_of(build.version) == host.upgrade.target for build in builds):
        fix = Fix("Set openshift_pkg_version to a version that is offered, or publish this one in the repository.")
        return finding._replace(fix=fix, cause=TARGET_NOT_OFFERED)
    coming = _repository_to_come(host, found)
    return finding._replace(
        status=WARN if coming else FAIL,
        summary=summary + (" The upgrade adds {} first, which may.".format(coming) if coming else ""),
        fix=_enable_target(host.upgrade, found, other_fix),
        cause=TARGET_NOT_OFFERED,
    )


def _hidden(found: Offers, wanted: str, builds: Sequence[Build], lifted: Lifted, breaks: str) -> Finding:
    hiders = [(hider, build) for build in builds for hider in build.hidden_by if not lifted(hider)]
    places = listed(
        _FILTERS[hider.kind].format(pattern=hider.pattern, repo=build.repo, config=found.answer["config"])
        for hider, build in hiders
    )
    commands = [
        remove_exclude_command(found, hider.pattern) for hider, _ in hiders if hider.kind == "exclude" and hider.pattern
    ]
    return Finding(
        FAIL,
        "{} is hidden by {}.".format(wanted, places),
        describe(builds),
        breaks,
        Fix("Change that setting so that yum sees the package.", on_host=list(dict.fromkeys(commands))),
        cause="hidden by " + places,
    )


def remove_exclude_command(found: Offers, pattern: str) -> str:
    literal = re.sub(r"([][\\.*^$+?(){}|/])", r"\\\1", pattern)
    script = r"/^\s*exclude/s/([=, ]){}([, \r]|$)/\1\2/g".format(literal)
    return "sed -i --follow-symlinks -r {} {}".format(quote(script), quote(found.answer["config"]))


def _target_repository(upgrade: Upgrade) -> str:
    if upgrade.prefix == "origin":
        return "centos-openshift-origin" + upgrade.target_name.replace(".", "")
    return "rhel-7-server-ose-{}-rpms".format(upgrade.target_name)


def _enable_target(upgrade: Upgrade, found: Offers, other_fix: str) -> Fix:
    usual = _target_repository(upgrade)
    number = re.compile(r"(?<![\d.]){}(?!\d)".format(upgrade.target_name.replace(".", r"[._]?")))
    disabled: List[str] = [repo["id"] for repo in found.repositories("disabled")]
    likely = [name for name in disabled if number.search(name) and not re.search("debug|source|test", name)]
    repo = usual if usual in disabled or not likely else likely[0]
    if any(each["id"] == repo for each in found.repositories("ok")):
        return Fix("Publish the missing packages in {}.".format(repo))
    text = "{}, or enable".format(other_fix) if other_fix else "Enable"
    can_switch = repo in disabled or switch_command(found, "enable", repo).startswith("subscription-manager")
    return Fix(
        "{} {} on these hosts.".format(text, repo),
        on_host=[switch_command(found, "enable", repo)] if can_switch else [],
    )


def _repository_to_come(host: Host, found: Offers) -> Optional[str]:
    """A repository that the upgrade sets up by itself, and that cannot be asked beforehand."""
    upgrade, variables = host.upgrade, host.variables
    repo = _target_repository(upgrade)
    if any(each["id"] == repo for each in found.repositories("ok")):
        return None
    if upgrade.prefix == "origin":
        adds = (
            variables.flag("openshift_enable_origin_repo", default=True) and host.platform["distribution"] != "fedora"
        )
    else:
        logins = (("rhsub_user", "rhsub_pass"), ("rhsub_ak", "rhsub_orgid"))
        adds = upgrade.does(releases.SUBSCRIBES_HOSTS) and any(all(map(variables.defines, pair)) for pair in logins)
    return repo if adds else None
