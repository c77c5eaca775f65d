# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The excluder rpms, which the upgrade updates and lifts before anything else."""

import re
from typing import List, Optional

from ....module_utils.repair._yum_steps import PutExcluderBack, TidyExcludes
from ...basics._by_hand import ELSEWHERE, INSTALLER, THIS_RUN, on_host
from ...basics._finding import FAIL, UNKNOWN, WARN, Finding, Fix, not_applicable, passed, skipped, worst
from ...basics._phases import BEFORE
from ...basics._steps import SetVariable
from ...basics._words import listed
from ...model import _scope as scope
from ...model._later_build import use_later_build
from ...model._upgrade import Host
from ...model.packages import _excluders as excluders
from ...model.packages import _repositories as repos
from ...model.packages._excluders import EXCLUDER_PACKAGES, EXCLUDER_VARIABLES, Excluder
from ...model.packages._offers import Build, Offers, Spec
from ...model.packages._protection import IN_THE_WINDOW
from ...model.packages._repositories import REPOSITORY_VARIABLES
from ...model.packages._repository_faults import sound_repositories
from ...model.packages._target_version import PIN
from ...releases._builds import BUILDS
from ...releases._versions import release_of
from ...snapshot._settings import VERSION_VARIABLES
from ...upstream._causes import task_of
from .._check import host_check, in_groups

_HOSTS = in_groups("masters", "nodes")


def _require_yum_work(host: Host) -> None:
    if host.name not in scope.excluders_lifted(host.upgrade) and host.name not in scope.upgraded(host.upgrade):
        raise not_applicable("This phase installs nothing on this host.")
    if host.atomic:
        raise not_applicable("Atomic Host has no yum.")


def _changed(host: Host) -> List[Excluder]:
    if host.name not in scope.excluders_lifted(host.upgrade):
        raise not_applicable("This phase leaves this host's excluders alone.")
    if host.atomic:
        raise not_applicable("Atomic Host has no excluders.")
    changed = excluders.changed_by_phase(host)
    if not changed:
        raise not_applicable("Both excluders are switched off.")
    return changed


@host_check(_HOSTS, phases=BEFORE, probes=[EXCLUDER_PACKAGES], by_hand=ELSEWHERE)
def repositories(host: Host) -> Finding:
    """Every enabled repository answers, including those that yum would skip in silence.

    Fix: Repair or disable the repository, or attach the subscription that provides it.
    """
    _require_yum_work(host)
    found = repos.offers(host)
    failed, unmatched = found.repositories("failed"), found.answer["unmatched_repos"]
    if failed:
        return repos.failed_repositories(found, failed, WARN, "yum skips it in silence, and may choose other versions.")
    if unmatched:
        summary = "preflight_enable_repos or preflight_disable_repos names {}, which this host does not have."
        fix = Fix("Correct the name, or attach the subscription that provides it.")
        return Finding(WARN, summary.format(listed(unmatched)), "", "The verdict is as if it had not been named.", fix)
    return sound_repositories(found)


@host_check(_HOSTS, phases=BEFORE, probes=[EXCLUDER_PACKAGES], by_hand=THIS_RUN)
def package_lock(host: Host) -> Finding:
    """No other process holds the package manager's lock.

    Fix: Let that process finish.
    """
    _require_yum_work(host)
    holder = host.answer("packages")["lock_holder"]
    if not holder:
        return passed("The lock is free.")
    return Finding(
        UNKNOWN,
        "Another process holds yum's lock, so the host's packages may be changing.",
        f"{holder['command']}, process {holder['pid']}",
        "The first yum task waits for the lock, for ever on older Ansibles.",
        Fix("Let that process finish, and run again."),
    )


@host_check(
    _HOSTS,
    phases=BEFORE,
    probes=[EXCLUDER_PACKAGES],
    variables=[*VERSION_VARIABLES, *EXCLUDER_VARIABLES, *REPOSITORY_VARIABLES],
    repairs="Enables the target's repository, or removes an exclude.",
    by_hand=ELSEWHERE,
)
def available(host: Host) -> Finding:
    """Each excluder that the phase installs can be had, at the spec that the upgrade gives yum.

    Fix: Enable the target's repository on these hosts, or use a build that leaves them alone in this phase.
    """
    upgrade, changed = host.upgrade, _changed(host)
    found = repos.offers(host, *(each.name for each in changed))
    specs, lifted = [excluders.install_spec(host, each) for each in changed], excluders.lifted_by_phase(host)
    missing = [(each, spec) for each, spec in zip(changed, specs) if not found.installable(spec, lifted)]
    if missing:
        breaks, other_fix = task_of("excluder_not_offered", "either", missing[0][0].kind), ""
        if upgrade.does(BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST) and host.name not in scope.upgraded(upgrade):
            breaks += ": this build changes every node's excluders in this phase"
            later = upgrade.build_without(BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST)
            other_fix = later and f"Use openshift-ansible {later} or later"
        return repos.unavailable(host, [spec for _excluder, spec in missing], lifted, breaks + ".", other_fix)
    # Early builds treat an empty answer to their query as a pass, and a scale-up makes no query.
    if upgrade.phase != "scaleup" and not upgrade.does(BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST):
        unseen = [spec for spec in (_query(host, each) for each in changed) if not found.seen_by_query(spec)]
        if unseen:
            return repos.unavailable(
                host, unseen, found.ignored_by_query, f"{task_of('excluder_not_offered', 'refusal')}."
            )
    return passed(f"yum finds {listed(map(str, specs))}.")


def _query(host: Host, excluder: Excluder) -> Spec:
    within_target = host.upgrade.does(BUILDS.VERIFIES_EXCLUDER_OF_TARGET)
    return Spec(excluder.name, f"-{host.upgrade.target_name}*" if within_target else "")


@host_check(
    _HOSTS,
    probes=[EXCLUDER_PACKAGES],
    variables=[*EXCLUDER_VARIABLES, PIN],
    repairs="Disables the later release's repository.",
    by_hand=ELSEWHERE,
)
def version(host: Host) -> Finding:
    """The newest excluders on offer pass the upgrade's version test, and belong to the target.

    Fix: Enable the target's repository, and disable those of later releases.
    """
    changed = _changed(host)
    found = repos.offers(host, *(each.name for each in changed))
    newest = [build for each in changed for build in found.seen_by_query(Spec(each.name))[-1:]]
    if not newest:
        return skipped("No excluder is offered: see excluders.available.")
    target = host.upgrade.target
    too_new = [build for build in newest if (release_of(build.version) or target) > target]
    if too_new:
        return _too_new(host, found, too_new)
    too_old = [build for build in newest if (release_of(build.version) or target) < target]
    if too_old:
        return Finding(
            WARN,
            "The newest excluder on offer is older than the target.",
            repos.describe(too_old),
            "The host keeps the old release's excluder, which may hide the docker that the target needs.",
            repos.enable_release(host.upgrade, found, host.upgrade.target_name),
            cause=repos.TARGET_NOT_OFFERED,
        )
    return passed("The newest excluders belong to the target.")


def _too_new(host: Host, found: Offers, builds: List[Build]) -> Finding:
    upgrade = host.upgrade
    if not upgrade.does(BUILDS.VERIFIES_EXCLUDER_OF_TARGET):
        status, breaks = (
            FAIL,
            f"{task_of('excluder_too_new', 'either')}, pinned or not.",
        )
    elif host.variables.text(PIN):
        return passed("A later release's excluder is offered, but the pin keeps it out.")
    else:
        status, breaks = (
            WARN,
            f"{task_of('excluder_not_offered', 'install_docker')} takes the later release's excluders.",
        )
    fix = repos.hide_later_release(upgrade, found, builds)
    summary = f"An enabled repository offers excluders of a later release than {upgrade.target_name}."
    return Finding(status, summary, repos.describe(builds), breaks, fix, cause=repos.LATER_RELEASE_OFFERED)


@host_check(
    _HOSTS,
    probes=[EXCLUDER_PACKAGES],
    variables=EXCLUDER_VARIABLES,
    repairs="Puts an excluder back, switches it on, or rewrites its line.",
)
def state(host: Host) -> Finding:
    """The excluders protect the host today, and the upgrade can lift them and put them back.

    Fix: Put back an excluder that is lifted, and let the upgrade lift it. Keep one `exclude=` line in yum.conf.
    """
    if host.atomic:
        return skipped("Atomic Host has no excluders.")
    found = repos.raw_offers(host)
    problems = [_still_excluding(host, found)] + [_lifted(host, found, each) for each in excluders.switched_on(host)]
    return worst([*problems, _misleading_lines(host, found)], "The excludes are as the upgrade expects them.")


def _misleading_lines(host: Host, found: Offers) -> Optional[Finding]:
    """Find the lines of yum.conf that mislead an excluder's script.

    It adds its names to every line that holds "exclude=", and adds such a line if there is none.
    """
    lines = found.answer["exclude_lines"]
    options = [line for line in lines if re.match(r"exclude\s*[=:]", line)]
    is_sound = [line[:8] for line in options] == ["exclude="] if options else "exclude=" not in "".join(lines)
    if is_sound or not excluders.changed_by_phase(host):
        return None
    if options:
        summary = f"The excluders' script does not find the exclude option that counts in {found.answer['config']}."
        breaks = (
            "No task fails, but yum reads only the last such option. It loses the site's excludes or the excluders'."
        )
    else:
        summary = f"The excluders' script takes a comment in {found.answer['config']} for its exclude option."
        breaks = "No task fails, but the script writes into the comment, so the upgrade leaves the host unprotected."
    fix = Fix("Leave one exclude= line, with no blank before the equals sign.", [TidyExcludes(found.answer["config"])])
    return Finding(WARN, summary, listed(lines, most=2), breaks, fix)


def _lifted(host: Host, found: Offers, excluder: Excluder) -> Optional[Finding]:
    if not host.installed(excluder.name) or any(map(excluder.owns, found.answer["excludes"])):
        return None
    return Finding(
        WARN,
        f"{excluder.name} is installed but lifted.",
        breaks="No task fails, but until the upgrade any yum update can change what it should protect.",
        fix=Fix(f"Put {excluder.name} back.", steps=[PutExcluderBack(excluder.name, found.answer["config"])]),
    )


def _still_excluding(host: Host, found: Offers) -> Optional[Finding]:
    upgrade = host.upgrade
    if host.containerized or host.name not in scope.upgraded(upgrade):
        return None
    if upgrade.phase == "nodes" and host.is_in("masters"):
        return None  # The node's rpms came with the master's, in the control plane phase.
    excluder = Excluder("openshift", upgrade.prefix)
    patterns = [pattern for pattern in found.answer["excludes"] if excluder.owns(pattern)]
    is_lifted = excluder in excluders.changed_by_phase(host)
    stuck = [pattern for pattern in patterns if not is_lifted or pattern not in found.padded_excludes]
    if not stuck:
        return None
    # Lifting the exclude days ahead would let any yum update upgrade OpenShift, so the fix makes the upgrade lift it.
    config = found.answer["config"]
    tidying = [TidyExcludes(config)] if set(stuck) - found.padded_excludes else []
    if is_lifted:
        summary = f"The exclude line of {config} has been edited, so that the excluder cannot lift it."
        fix = Fix("Write each name with a blank on either side, as the excluder does.", tidying)
    elif not host.installed(excluder.name):
        summary = f"The exclude line of {config} is not an excluder's."
        fix = Fix("Remove OpenShift's packages from that line, just before the upgrade.", by_hand=IN_THE_WINDOW)
    else:
        lifting = [on_host(excluder.name, "unexclude")]
        summary = f"{excluder.name} is excluding, and this build does not lift it here."
        fix = Fix("Lift the excluder just before the upgrade.", by_hand=IN_THE_WINDOW, commands=lifting)
        if not excluder.is_on(host.variables, upgrade.does):
            summary = f"{excluder.name} is switched off in the inventory, so the upgrade will not lift it."
            if host.name in scope.excluders_lifted(upgrade):
                switch = SetVariable(excluder.switches(upgrade.does)[0], True, host.name, "nodes")
                fix = Fix("Switch the excluder on, so that the upgrade lifts it and puts it back.", [switch, *tidying])
    breaks = "The installation of OpenShift's new rpms: yum cannot see them."
    return Finding(FAIL, summary, "exclude=" + listed(stuck), breaks, fix, cause=repos.OPENSHIFT_EXCLUDED)


@host_check(_HOSTS, variables=EXCLUDER_VARIABLES, by_hand=INSTALLER)
def put_back(host: Host) -> Finding:
    """The phase does not change the excluders of a node that it does not upgrade.

    Fix: Use a build that leaves these nodes alone, or look at their excluders after the phase.
    """
    upgrade = host.upgrade
    _changed(host)
    if host.is_in("masters") or host.name in scope.upgraded(upgrade):
        return passed("The phase upgrades this host, or the control plane phase did.")
    commands = []
    if host.name in scope.excluders_left_lifted(upgrade):
        summary = "The phase lifts this node's excluders although the label leaves it out, and does not put them back."
        fix = "Put the excluders back after each labelled run."
        commands = [on_host(each.name, "exclude") for each in excluders.switched_on(host)]
    else:
        summary = "The phase gives this node the target's excluders, and leaves it at the old version."
        fix = use_later_build(upgrade, BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST)
    breaks = "No task fails, but a yum update may then change OpenShift or docker on the old node."
    return Finding(WARN, summary, "", breaks, Fix(fix, commands=commands))
