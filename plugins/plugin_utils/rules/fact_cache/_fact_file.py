# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""openshift-ansible's fact file on each host, and Ansible's own fact cache on the controller."""

from typing import Any, Dict, Iterator, Mapping, Optional, Tuple

from ....module_utils.config._facts import PATH
from ....module_utils.repair._file_steps import SetJsonKey, SetMode
from ....module_utils.repair._system_steps import RefreshFacts
from ...basics._by_hand import CHOICE, DIAGNOSIS, UNKNOWN_VALUE, on_host
from ...basics._finding import FAIL, WARN, Finding, Fix, Status, passed, skipped, worst
from ...basics._phases import BEFORE
from ...basics._steps import SetVariable
from ...basics._words import listed
from ...model import _fact_file as fact_file
from ...model import _names as names
from ...model import _scope as scope
from ...model._fact_file import FACT_FILE
from ...model._later_build import or_later_build, use_later_build
from ...model._names import NODE_IDENTITY
from ...model._rebuilt_facts import LIVE_CONFIGURATION, rebuilt_facts
from ...model._upgrade import Host
from ...model.inventory._digests import digest_of_names
from ...model.masters._master_config import MASTER_CONFIG, answer_to, master_read
from ...releases._builds import BUILDS
from ...snapshot._answers import if_known, known
from ...snapshot._declared import Digest
from ...snapshot._variables import is_true
from ...upstream._causes import task_of
from .._check import host_check, in_groups

_HOSTS = in_groups("masters", "nodes", "etcd", "lb", "nfs")
_SUBDOMAIN = "routingConfig.subdomain"
_ROUTING = master_read("settings", lambda host: [_SUBDOMAIN])
_DEFAULT_API_ADDRESS = ("0.0.0.0", "8443")
_DEFAULT_CONTROLLERS_PORT = "8444"
_DEFAULT_LOG_LEVEL = "2"


def _cache(host: Host) -> Dict[str, str]:
    """What the upgrade will find in the file. A key that is only counted has the value True."""
    answer = host.answer("fact_file")
    if fact_file.is_discarded(answer, host.upgrade.does):
        return {}
    return dict(answer["cached"], **dict.fromkeys(answer["filled"], "filled"))


def _edit(host: Host, text: str, values: Mapping[str, Any]) -> Fix:
    """Set these keys, or remove those without a value, and keep the rest of the file."""
    form = host.answer("fact_file")["form"]
    if form == "ini" and _cache(host):
        return Fix(text, by_hand="The file is in the old INI form, which the repair does not edit.")
    if form != "json":
        return fact_file.rebuilding(rebuilt_facts(host))
    return Fix(text, steps=[SetJsonKey(PATH, *_role_and_name(key), value) for key, value in values.items()])


def _role_and_name(key: str) -> Tuple[str, str]:
    role, _dot, name = key.partition(".")
    return role, name


def _from_live(host: Host, *keys: str) -> Fix:
    facts = rebuilt_facts(host)
    values = {key: facts.get(role, {}).get(name) for key in keys for role, name in [_role_and_name(key)]}
    if None in values.values():
        return Fix(fact_file.RESTORE)
    return _edit(host, f"Set {listed(keys)} in {PATH} to what the host runs with.", values)


@host_check(_HOSTS, phases=BEFORE, probes=[FACT_FILE], repairs="Sets the file's mode.", by_hand=DIAGNOSIS)
def readable(host: Host) -> Finding:
    """openshift.fact can be read and rewritten, and is not executable.

    Fix: Make it a plain, writable file that is not executable.
    """
    answer, problems = host.answer("fact_file"), []
    if answer["executable"]:
        breaks = (
            f"{task_of('broken_fact_file')}: Ansible runs the file, "
            f"and fails with {task_of('broken_fact_file', 'exec_message')}."
        )
        problems.append(
            Finding(
                FAIL,
                "openshift.fact is executable.",
                PATH,
                breaks,
                Fix(f"Make {PATH} a file that is not executable.", steps=[SetMode(PATH, "0600")]),
            )
        )
    if not answer["writable"]:
        breaks = f"The first openshift_facts task: {task_of('broken_fact_file', 'create_message')}."
        fix = Fix(
            f"Remove the immutable flag of {PATH}, or mount its file system for writing.",
            look=[on_host("lsattr", PATH)],
        )
        problems.append(Finding(FAIL, "openshift.fact cannot be written, even by root.", PATH, breaks, fix))
    return worst(problems, "It can be read and written.")


@host_check(
    _HOSTS,
    phases=BEFORE,
    probes=[FACT_FILE, *LIVE_CONFIGURATION],
    repairs="Rebuilds the file, or its broken part, from the live configuration.",
)
def well_formed(host: Host) -> Finding:
    """openshift.fact is a JSON object of objects, with valid session secrets if it has any.

    Fix: Restore the file from a backup, or correct what the finding names.
    """
    problems = fact_file.problems(host.answer("fact_file"), host.upgrade.does, lambda: rebuilt_facts(host))
    return worst(problems, "It is well formed, or absent.")


@host_check(
    in_groups("masters", "nodes"),
    probes=[FACT_FILE, MASTER_CONFIG, NODE_IDENTITY],
    variables=[
        "openshift_master_cluster_method",
        Digest("openshift_master_(api|controllers)_env_vars", digest_of_names),
    ],
    repairs="Sets the missing keys from the live configuration.",
    by_hand=UNKNOWN_VALUE,
)
def complete(host: Host) -> Finding:
    """openshift.fact holds what this build reads before setting it.

    Fix: Restore the file from a backup, or use a later build, which needs none of these keys.
    """
    upgrade, cache = host.upgrade, _cache(host)
    if host.is_in("masters") and upgrade.upgrades_control_plane and upgrade.does(BUILDS.READS_MASTER_FACTS):
        missing = [
            _etcd_layout(host, cache),
            _debug_level(host, cache),
            _api_settings(host, cache),
            _controllers_port(host, cache),
        ]
        if any(missing):
            return worst(missing, "")
        if host.answer("fact_file")["form"] in ("absent", "empty"):
            breaks = "No task fails: this build sets again what it needs. An earlier build would not."
            fix = Fix("Nothing is needed. A backup of the file, if there is one, restores the install's own settings.")
            return Finding(
                WARN, "This master's openshift.fact is missing or empty.", PATH, breaks, fix, cause=fact_file.LOST
            )
    return worst([_node_settings(host, cache)], "It holds what this build reads.")


def _lost(host: Host, summary: str, found: str, breaks: str, fix: Fix) -> Finding:
    text = fix.text + or_later_build(host.upgrade, BUILDS.WRITES_SYSCONFIG_FROM_CACHE)
    return Finding(FAIL, summary, found, breaks, fix._replace(text=text), cause=fact_file.LOST)


def _etcd_layout(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    upgrade = host.upgrade
    if not upgrade.does(BUILDS.BACKUP_READS_ETCD_FACT):
        return None
    etcd_hosts, breaks = upgrade.members("etcd"), "The etcd backup: no attribute 'etcd_data_dir'."
    if not etcd_hosts and upgrade.does(BUILDS.NEEDS_AN_ETCD_GROUP):
        fix = Fix(use_later_build(upgrade, BUILDS.NEEDS_AN_ETCD_GROUP))
        return Finding(
            FAIL, "This build cannot work out the etcd layout without an [etcd] group.", "", "The etcd backup.", fix
        )
    backed_up = host.name in etcd_hosts if etcd_hosts else host is upgrade.first_master
    if not backed_up or "master.etcd_hosts" in cache or host.answer("master_config")["embedded_etcd_directory"]:
        return None
    if not etcd_hosts:
        summary = "etcd is external, but neither [etcd] nor openshift.fact says so."
        urls = listed(host.answer("master_config")["etcd_urls"])
        return Finding(FAIL, summary, urls, breaks, Fix("List etcd's hosts in [etcd]."), cause=fact_file.LOST)
    if upgrade.does(BUILDS.TAKES_ETCD_LAYOUT_FROM_CACHE) and is_true(cache.get("master.embedded_etcd", True)):
        return _lost(
            host,
            "openshift.fact lacks master.etcd_hosts, so this build takes etcd for embedded.",
            "",
            breaks,
            _from_live(host, "master.etcd_hosts", "master.embedded_etcd"),
        )
    return None


def _native_ha(host: Host) -> bool:
    return (
        len(host.upgrade.members("masters")) > 1
        and host.variables.text("openshift_master_cluster_method") != "pacemaker"
    )


def _debug_level(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    if not (host.upgrade.does(BUILDS.NEEDS_CACHED_DEBUG_LEVEL) and _native_ha(host)) or "master.debug_level" in cache:
        return None
    breaks = "The masters' sysconfig templates, once their rpms are upgraded: no attribute 'debug_level'."
    return _lost(host, "openshift.fact lacks master.debug_level.", "", breaks, _from_live(host, "master.debug_level"))


def _api_settings(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    if not (host.upgrade.does(BUILDS.WRITES_SYSCONFIG_FROM_CACHE) and _native_ha(host)):
        return None
    live = host.answer("master_config")["bind_address"] or ":".join(_DEFAULT_API_ADDRESS)
    cached = ":".join(map(cache.get, ("master.bind_addr", "master.api_port"), _DEFAULT_API_ADDRESS))
    moved = f"the API listens on {live}, and would move to {cached}"
    lost = {} if live == cached else {"servingInfo.bindAddress": moved}
    for key in ("api_env_vars", "controllers_env_vars"):
        if host.variables.defines("openshift_master_" + key) and "master." + key not in cache:
            lost["openshift_master_" + key] = f"openshift_master_{key} would be dropped"
    if not lost:
        return None
    breaks = "The masters' sysconfig files are rewritten from the cache in silence, whatever the inventory says."
    fix = Fix(fact_file.RESTORE, by_hand="The lost settings may hold a password, which the repair never holds.")
    if list(lost.values()) == [moved]:
        fix = _from_live(host, "master.bind_addr", "master.api_port")
    summary = "openshift.fact does not hold this master's settings."
    return _lost(host, summary, "; ".join(lost.values()), breaks, fix)._replace(items=list(lost))


def _controllers_port(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    live = host.answer("master_config")["controllers"].get("listen", "").rpartition(":")[2]
    cached = cache.get("master.controllers_port", _DEFAULT_CONTROLLERS_PORT)
    if not live or live == cached:
        return None
    return Finding(
        WARN,
        "The controllers listen on another port than openshift.fact gives.",
        f"{live} in use, {cached} after the upgrade",
        "The controllers' sysconfig file is rewritten from the cache.",
        _from_live(host, "master.controllers_port"),
        cause=fact_file.LOST,
    )


def _node_settings(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    upgrade = host.upgrade
    if not (
        upgrade.does(BUILDS.READS_CACHED_NODE_SETTINGS)
        and host.name in scope.node_parts(upgrade)
        and host.containerized
    ):
        return None
    live, cached = known(names.identity(host)["log_level"]), cache.get("node.debug_level", _DEFAULT_LOG_LEVEL)
    if cache and live in (None, cached):
        return None
    return Finding(
        WARN,
        "openshift.fact does not hold this containerized node's settings.",
        f"log level {live or cached} in use, {cached} after the upgrade",
        "The node's units are rewritten from the cache: the log level and custom images revert to the defaults.",
        _from_live(host, "node.debug_level"),
        cause=fact_file.LOST,
    )


@host_check(
    in_groups("masters"),
    phases=["control_plane", "upgrade"],
    probes=[FACT_FILE, _ROUTING],
    variables=["openshift_master_default_subdomain"],
    repairs="Sets the variable from master-config.yaml.",
    by_hand=UNKNOWN_VALUE,
)
def default_subdomain(host: Host) -> Finding:
    """openshift.fact or the inventory gives the routes' subdomain, in the builds that have no default for it.

    Fix: Set openshift_master_default_subdomain to routingConfig.subdomain of master-config.yaml.
    """
    upgrade, variable = host.upgrade, "openshift_master_default_subdomain"
    if not upgrade.does(BUILDS.NEEDS_A_DEFAULT_SUBDOMAIN):
        return skipped("This build does without it.")
    if host.variables.defines(variable) or "master.default_subdomain" in _cache(host):
        return passed("It is known.")
    live = (if_known(lambda: answer_to(host, "settings")) or {}).get(_SUBDOMAIN)
    text = f"Set {variable} to {_SUBDOMAIN} of master-config.yaml." + or_later_build(
        upgrade, BUILDS.NEEDS_A_DEFAULT_SUBDOMAIN
    )
    fix = Fix(text, steps=[SetVariable(variable, live)] if live else [])
    summary = "Neither openshift.fact nor the inventory gives the routes' subdomain."
    return Finding(FAIL, summary, "", f"{task_of('stale_fact_file', 'master_facts')}: {variable} is undefined.", fix)


@host_check(
    in_groups("masters", "nodes", "etcd"),
    probes=[FACT_FILE, MASTER_CONFIG, NODE_IDENTITY],
    variables=[
        "openshift_hostname",
        "openshift_https?_proxy",
        "openshift_ip",
        "openshift_master_cluster_hostname",
        "openshift_portal_net",
    ],
    repairs="Corrects or removes the outdated key.",
    by_hand=CHOICE,
)
def consistent(host: Host) -> Finding:
    """openshift.fact agrees with the inventory and with the live configuration.

    Fix: Check that this is the cluster's own inventory, and correct whichever of the two is out of date.
    """
    cache = _cache(host)
    problems = list(_stale_master_keys(host, cache)) if host.is_in("masters") else []
    problems += list(_stale_host_keys(host, cache)) + [each for each in [_drift(host, cache)] if each]
    return worst(problems, "It agrees with the inventory and the host.")


def _stale(host: Host, status: Status, key: str, found: str, breaks: str, value: Any = None) -> Finding:
    text = f"Remove {key} from {PATH}." if value is None else f"Correct {key} in {PATH}."
    return Finding(status, f"openshift.fact has an outdated {key}.", found, breaks, _edit(host, text, {key: value}))


def _stale_master_keys(host: Host, cache: Dict[str, str]) -> Iterator[Finding]:
    upgrade, variables = host.upgrade, host.variables
    several = len(upgrade.members("masters")) > 1
    if upgrade.does(BUILDS.PROTECTS_CACHED_HA) and is_true(cache.get("master.ha", several)) != several:
        found = f"{cache['master.ha']}, and [masters] has {len(upgrade.members('masters'))}"
        breaks = "Setting the master facts: openshift_facts received a different value for openshift.master.ha."
        yield _stale(host, FAIL, "master.ha", found, breaks, several)
    backs_up = upgrade.does(BUILDS.BACKUP_READS_ETCD_FACT) and upgrade.upgrades_control_plane
    if backs_up and "master.etcd_hosts" in cache and host.answer("master_config")["embedded_etcd_directory"]:
        status = FAIL if upgrade.does(BUILDS.WRITES_SYSCONFIG_FROM_CACHE) else WARN
        yield _stale(host, status, "master.etcd_hosts", "etcd is embedded", "The etcd backup takes etcd for external.")
    cached = cache.get("master.sdn_cluster_network_cidr")
    has_proxy = variables.defines("openshift_http_proxy") or variables.defines("openshift_https_proxy")
    if upgrade.does(BUILDS.READS_MASTER_FACTS) and cached and has_proxy:
        live = host.answer("master_config")["cluster_network"]
        if live and live != cached:
            found = f"{cached}, and master-config.yaml has {live}"
            yield _stale(
                host,
                WARN,
                "master.sdn_cluster_network_cidr",
                found,
                "The nodes' NO_PROXY gets the wrong network.",
                live,
            )


def _stale_host_keys(host: Host, cache: Dict[str, str]) -> Iterator[Finding]:
    upgrade = host.upgrade
    address = cache.get("common.ip")
    if upgrade.does(BUILDS.KEEPS_CACHED_IP) and address and address not in names.identity(host)["addresses"]:
        breaks = "This build never replaces it, and writes it into etcd's URLs and NO_PROXY."
        yield _stale(
            host, FAIL if host.is_in("etcd") else WARN, "common.ip", address + " is not an address of this host", breaks
        )
    if not host.is_in("nodes"):
        return
    named_by_gce = upgrade.does(BUILDS.GCE_NAMES_FROM_METADATA) and cache.get("cloudprovider.kind") == "gce"
    if named_by_gce and "gce" not in (names.cloud_of(host), names.node_config(host).get("cloud_provider")):
        breaks = "openshift_facts takes the node's name from GCE metadata that is not there."
        yield _stale(host, FAIL, "cloudprovider.kind", "gce, on a host that is not in GCE", breaks)
    directory = cache.get("common.data_dir")
    if upgrade.does(BUILDS.READS_CACHED_DATA_DIR) and directory:
        volumes = names.node_config(host).get("volume_directory")
        if volumes and not volumes.startswith(directory.rstrip("/") + "/"):
            found = f"{directory}, and the volumes are in {volumes}"
            breaks = "Backups and volume mounts go to the wrong folder."
            yield _stale(host, WARN, "common.data_dir", found, breaks, volumes.rstrip("/").rpartition("/")[0])


def _drift(host: Host, cache: Dict[str, str]) -> Optional[Finding]:
    """Find cached keys that differ from the inventory.

    They cannot break the upgrade, but they record the installation's settings, which the upgrade erases.
    """
    upgrade, variables = host.upgrade, host.variables
    today = {
        "common.deployment_type": upgrade.deployment_type,
        "common.portal_net": variables.text("openshift_portal_net"),
        "common.hostname": variables.text("openshift_hostname"),
        "common.ip": variables.text("openshift_ip"),
    }
    changes = [
        f"{key} was {cache[key]} and is {value}"
        for key, value in today.items()
        if value and key in cache and cache[key].lower() != value.lower()
    ]
    was_containerized = is_true(cache.get("common.is_containerized"))
    if was_containerized and not host.containerized and upgrade.does(BUILDS.CONTAINERIZED_BY_VARIABLE):
        changes.append("the host was containerized, and the inventory no longer says so")
    if not changes:
        return None
    breaks = "The upgrade follows the inventory, and overwrites the evidence of what the host was set up with."
    fix = Fix("Check that this is the cluster's own inventory, and that the change is meant.")
    return Finding(
        WARN, "The inventory has changed since it was last applied to this host.", "; ".join(changes), breaks, fix
    )


@host_check(_HOSTS, phases=BEFORE, probes=[NODE_IDENTITY], repairs="Gathers the host's facts anew.")
def controller(host: Host) -> Finding:
    """The facts that Ansible has cached for this host are this machine's, and current.

    Fix: Empty Ansible's cache, or run both the checks and the upgrade with --flush-cache.
    """
    cached = host.inventory.get("cached_facts")
    if not cached:
        return skipped("Ansible has no facts cached for this host.")
    if host.upgrade.snapshot["controller"]["gathering"] != "smart":
        return passed("The upgrade gathers facts afresh.")
    identity = names.identity(host)
    live = {
        "machine_id": known(host.platform["machine_id"]),
        "nodename": identity["hostname"],
        "fqdn": identity["fqdn"],
        "address": identity["default_address"],
    }
    stale = [fact for fact, value in live.items() if value and cached.get(fact) and cached[fact] != value]
    if not stale:
        return passed("The cached facts are current.")
    foreign = "machine_id" in stale
    decides_names = host.upgrade.does(BUILDS.NAMES_FROM_CONTROLLER_CACHE)
    return Finding(
        FAIL if foreign or decides_names else WARN,
        "Ansible's cached facts for this host are {0}.".format("another machine's" if foreign else "out of date"),
        "; ".join(f"{fact} is {live[fact]}, cached as {cached[fact]}" for fact in stale),
        f"{task_of('broken_fact_file')} is skipped, so names and addresses are computed from the cached values.",
        Fix(
            "Gather the facts anew, or run both this and the upgrade with --flush-cache.",
            steps=[RefreshFacts()],
        ),
    )
