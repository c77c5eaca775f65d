# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether etcd is of a kind that the target accepts, is healthy, and can be backed up."""

from typing import Any, Dict, List, Mapping, Optional, Set

from .._check import Group, HostProbe, in_groups
from .._finding import FAIL, UNKNOWN, WARN, Finding, Fix, Undecided, not_applicable, passed, skipped, worst
from .._memo import once_each
from .._offers import Spec
from .._requests import MASTER_CONFIG, packages_probe
from .._versions import numbers
from .._words import count, listed
from ..model._host import Host, error_of, known
from ..model._own_checks import waived_by_switch
from ..model._repositories import offers
from ..model._upgrade import Upgrade
from ..releases._etcd import (
    CANNOT_RUN_EMBEDDED_ETCD,
    CONTROL_PLANE_REQUIRES_ETCD3,
    EMBEDDED_ETCD_CAN_BE_ALLOWED,
    ETCD_BACKUP_CAN_BE_SKIPPED,
    ETCD_BACKUP_NEEDS_TWICE_THE_DATA,
    NODE_PHASE_REQUIRES_ETCD3,
    REFUSES_EMPTY_ETCD_GROUP,
)

_ALLOW_EMBEDDED, _BACKUP = "openshift_master_unsupported_embedded_etcd", "openshift_etcd_backup"

GROUP = Group("etcd", reads=[_ALLOW_EMBEDDED, _BACKUP])

# certificates.expiry names this cause too, and says more than a failed handshake can.
EXPIRED_CERTIFICATE = "expired certificate"

_PHASES = ("control_plane", "upgrade")
_MEMBER = HostProbe("etcd_member")
_HEALTH_TASK = '"Verify cluster is healthy", which runs before and after each member is restarted.'
_MIGRATE_EMBEDDED = Fix("Move it out with playbooks/byo/openshift-etcd/embedded2external.yml of 3.7, and list [etcd].")


@GROUP.host_check(lambda upgrade: [upgrade.first_master], probes=[MASTER_CONFIG])
def external(host: Host) -> Finding:
    """etcd is not embedded in the master, in the releases that refuse that."""
    upgrade = host.upgrade
    if upgrade.does(REFUSES_EMPTY_ETCD_GROUP) and not upgrade.members("etcd"):
        summary, breaks = (
            "[etcd] is empty, which this release takes for embedded etcd.",
            '"Fail if no etcd hosts group is defined".',
        )
        fix = _MIGRATE_EMBEDDED._replace(
            text="List etcd's hosts in [etcd]. If it is embedded: " + _MIGRATE_EMBEDDED.text
        )
        finding = Finding(FAIL, summary, "", breaks, fix, cause="embedded etcd", cluster_wide=True)
        # The upgrade reads this switch without the bool filter.
        allowed = upgrade.does(EMBEDDED_ETCD_CAN_BE_ALLOWED) and upgrade.variables.get(_ALLOW_EMBEDDED)
        return waived_by_switch(finding, _ALLOW_EMBEDDED, "true") if allowed else finding
    folder = host.answer("master_config")["embedded_etcd_directory"]
    if folder and upgrade.does(CANNOT_RUN_EMBEDDED_ETCD):
        breaks = "The master's restart: this release has no embedded etcd."
        return Finding(FAIL, "etcd is embedded in this master.", folder, breaks, _MIGRATE_EMBEDDED)
    if upgrade.does(CANNOT_RUN_EMBEDDED_ETCD) and not upgrade.members("etcd"):
        breaks = "etcd is neither backed up nor upgraded, and the tasks that need its hosts may fail."
        urls = listed(host.answer("master_config")["etcd_urls"])
        return Finding(WARN, "[etcd] is empty.", urls, breaks, Fix("List etcd's hosts in [etcd]."))
    return passed("This release accepts etcd as it is laid out.")


@GROUP.host_check(in_groups("masters"), probes=[MASTER_CONFIG])
def storage_backend(host: Host) -> Finding:
    """The masters keep their data in etcd's v3 store, in the releases that require it."""
    upgrade = host.upgrade
    required = CONTROL_PLANE_REQUIRES_ETCD3 if upgrade.upgrades_control_plane else NODE_PHASE_REQUIRES_ETCD3
    if not upgrade.does(required):
        return skipped("This phase accepts either store.")
    backend = host.answer("master_config")["storage_backend"]
    if backend == "etcd3":
        return passed("It is etcd3.")
    fix = Fix(
        "Migrate the data with playbooks/byo/openshift-etcd/migrate.yml of 3.6. The setting alone would hide it.",
        disrupts="The migration stops every master.",
    )
    summary = "master-config.yaml's storage-backend is not etcd3."
    return Finding(FAIL, summary, backend or "not set", '"Verify master processes" refuses it.', fix)


@GROUP.host_check(in_groups("etcd"), phases=_PHASES, probes=[_MEMBER])
def health(host: Host) -> Finding:
    """Each etcd member answers, and says that it is healthy."""
    healthy = host.answer("etcd_member")["healthy"]
    error = error_of(healthy)
    if healthy is True:
        return passed("It is healthy.")
    if error and error["kind"] == "tls":
        fix = Fix("Check the certificates and keys that /etc/etcd/etcd.conf names.")
        summary = "etcd's own certificates do not get through to it."
        return Finding(UNKNOWN, summary, error["message"], _HEALTH_TASK, fix, cause=EXPIRED_CERTIFICATE)
    if not _is_stopped(healthy) and 2 * _stopped_members(host.upgrade) >= len(host.upgrade.members("etcd")):
        return skipped("It has no quorum, because other members are down.")
    summary = "This etcd member does not answer." if error else "This etcd member says that it is unhealthy."
    fix = Fix("Read its log, and bring it back or replace the member.")
    return Finding(FAIL, summary, error["message"] if error else "", _HEALTH_TASK, fix)


@once_each
def _answers(upgrade: Upgrade) -> Dict[str, Dict[str, Any]]:
    """By host, what its member said."""
    answers = {}
    for host in upgrade.hosts("etcd"):
        try:
            answers[host.name] = host.answer("etcd_member")
        except Undecided:
            continue
    return answers


def _is_stopped(healthy: Any) -> bool:
    """A member that runs without a quorum says so, or takes the connection and never answers."""
    error = error_of(healthy)
    return error is not None and error["kind"] != "timeout"


def _stopped_members(upgrade: Upgrade) -> int:
    down = sum(bool(host.access_error) for host in upgrade.hosts("etcd"))
    return down + sum(_is_stopped(answer["healthy"]) for answer in _answers(upgrade).values())


@GROUP.host_check(in_groups("etcd"), phases=_PHASES, probes=[_MEMBER], compares_hosts=True)
def members(host: Host) -> Finding:
    """The hosts of [etcd] are the members of one etcd cluster, and it has no others."""
    upgrade, own = host.upgrade, host.answer("etcd_member")
    if own["healthy"] is not True:
        return skipped("The member is not healthy: see etcd.health.")
    listing, answers = known(own["members"]), _answers(upgrade)
    urls = {member["url"] for member in listing}
    apart = [name for name, answer in answers.items() if answer["healthy"] is True and answer["url"] not in urls]
    if apart and len(answers) > 1:
        breaks = "The upgrade backs up and restarts them as if they were one."
        fix = Fix("Leave in [etcd] only the members of the cluster that the masters use.")
        summary = "The hosts of [etcd] are not members of one cluster."
        found = f"{host.name} does not list {listed(apart)}"
        return Finding(FAIL, summary, found, breaks, fix, cause="etcd members", cluster_wide=True)
    if len(listing) <= len(upgrade.members("etcd")):
        return passed(f"Its cluster has {count(len(listing), 'member')}.")
    return _strangers(upgrade, listing, {answer["url"] for answer in answers.values()})


def _strangers(upgrade: Upgrade, listing: List[Mapping[str, Any]], known_urls: Set[str]) -> Finding:
    listed_hosts = upgrade.members("etcd")
    others = [each for each in listing if each["url"] not in known_urls and each["name"] not in listed_hosts]
    surplus = len(listing) - len(listed_hosts)
    # Some of the others may be hosts of [etcd] that were not surveyed.
    dead = sum(not each["healthy"] for each in others) > len(others) - surplus
    return Finding(
        FAIL if dead else WARN,
        "etcd has {0} that [etcd] does not list.".format(count(surplus, "dead member" if dead else "member")),
        listed(each["name"] or "one that never started" for each in others),
        _HEALTH_TASK if dead else "They are neither backed up nor upgraded.",
        Fix("Add their hosts to [etcd], or drop those that are gone with `etcdctl member remove`."),
        cause="etcd members",
        cluster_wide=True,
    )


def _backed_up(upgrade: Upgrade) -> List[Host]:
    return upgrade.hosts("etcd") or [upgrade.first_master]


_DATA = HostProbe("etcd_backup", lambda host: {"embedded": not host.is_in("etcd")})
_ETCD_RPM = packages_probe(lambda host: ["etcd"])
_FOR_EMBEDDED = _ETCD_RPM._replace(request=lambda host: None if host.is_in("etcd") else _ETCD_RPM.request(host))


def _data(host: Host) -> Dict[str, Any]:
    error = error_of((host.survey or {}).get("etcd_backup"))
    if error and error["kind"] == "not_embedded":
        raise not_applicable("etcd is external, and [etcd] does not say where.")
    return host.answer("etcd_backup")


def _unless_switched_off(host: Host, finding: Finding) -> Finding:
    backs_up = host.variables.flag(_BACKUP, default=True) or not host.upgrade.does(ETCD_BACKUP_CAN_BE_SKIPPED)
    return finding if backs_up else waived_by_switch(finding, _BACKUP)


@GROUP.host_check(_backed_up, phases=_PHASES, probes=[_DATA])
def backup_space(host: Host) -> Finding:
    """etcd's file system has room for the backups that the upgrade takes."""
    data = _data(host)
    twice = host.upgrade.does(ETCD_BACKUP_NEEDS_TWICE_THE_DATA)
    needed, free = data["data_bytes"] * (2 if twice else 1), data["free_bytes"]
    # A second backup follows etcd's own upgrade, and the first is still there then.
    if free >= needed + (data["data_bytes"] if twice else 0):
        return passed(f"There is room in {data['folder']}.")
    finding = Finding(
        FAIL if free < needed else WARN,
        "There is no room for etcd's {0}backup.".format("" if free < needed else "second "),
        f"{data['folder']} holds {data['data_bytes'] / 1e6:.0f} MB, with {free / 1e6:.0f} MB free",
        '"Abort if insufficient disk space for etcd backup"{0}.'.format(
            ", which wants twice the data" if twice else ""
        ),
        Fix("Move old openshift-backup-* folders away, or grow the file system."),
    )
    return _unless_switched_off(host, finding)


@GROUP.host_check(_backed_up, phases=_PHASES, probes=[_DATA, _FOR_EMBEDDED])
def backup_tool(host: Host) -> Finding:
    """The etcdctl that takes the backup will be there, and can read etcd's data."""
    data, embedded = _data(host), not host.is_in("etcd")
    if not embedded and _runs_in_container(host):
        return passed("The backup uses the etcdctl of etcd's own container.")
    installs = embedded and not host.atomic
    version = _newest_etcd(host) if installs else host.installed("etcd3") or host.installed("etcd")
    # An external etcd and its etcdctl come from one rpm, so they always fit.
    problems = [_missing(data, version, installs), _too_old(data, version) if embedded else None]
    finding = worst(problems, "Its etcdctl can take the backup.")
    return _unless_switched_off(host, finding) if finding.status == FAIL else finding


def _runs_in_container(host: Host) -> bool:
    in_pod = host.is_in("masters") and "apiserver-pod" in known(host.platform["image_tags"])
    return in_pod or host.containerized or host.platform["units"].get("etcd_container") == "present"


def _newest_etcd(host: Host) -> Optional[str]:
    builds = offers(host, "etcd").seen_by_query(Spec("etcd", ""))
    versions = [host.installed("etcd3"), host.installed("etcd")] + [build.version for build in builds[-1:]]
    return max(filter(None, versions), key=numbers, default=None)


def _missing(data: Mapping[str, Any], version: Optional[str], installs: bool) -> Optional[Finding]:
    if data["has_etcdctl"] or (installs and version):
        return None
    fix = Fix("Install the etcd rpm, which is in the extras repository.")
    return Finding(FAIL, "The host has no etcdctl, and the upgrade will get none.", "", '"Generate etcd backup".', fix)


def _too_old(data: Mapping[str, Any], version: Optional[str]) -> Optional[Finding]:
    if not (data["has_v3_store"] and version and numbers(version) < (3,)):
        return None
    fix = Fix("Install etcd 3, or enable a repository that offers it.")
    summary = "etcd's data has a v3 store, which the etcdctl of etcd 2 cannot read."
    return Finding(FAIL, summary, "etcd " + version, '"Generate etcd backup".', fix)
