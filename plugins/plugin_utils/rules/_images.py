# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether each host has the target's images, or can get them."""

import collections
from shlex import quote
from typing import Any, Dict, Iterator, List, Optional

from .._check import Errand, Group, HostProbe, in_groups
from .._finding import ASSUMED, FAIL, UNKNOWN, WARN, Finding, Fix, Undecided, passed, skipped, worst
from .._memo import once_each
from .._requests import packages_probe
from .._versions import release_of
from .._words import listed
from ..model import _images as images
from ..model import _scope as scope
from ..model._host import Host, error_of, known, not_in_snapshot
from ..model._own_checks import health_checked, health_finding
from ..model._upgrade import Upgrade
from ..releases._images import CHECKS_IMAGES, INSTALLS_SKOPEO, READS_ADDITIONAL_REGISTRY_CREDENTIALS
from ..releases._target_version import RESOLVES_VERSION_FROM_REPOSITORIES


def _without_login(proxy: Any) -> str:
    """A proxy is often written without a scheme, and its password may hold any character."""
    return str(proxy).rpartition("@")[2]


GROUP = Group(
    "images",
    reads=[
        "oreg_url",
        "openshift_docker_(additional|blocked|insecure)_registries",
        "openshift_no_proxy",
        "os[mn]_image|osn_ovs_image|(osm_)?etcd_image|r_etcd_upgrade_version",
        "osm_use_cockpit|openshift_hosted_manage_registry_console",
        "openshift_cockpit_deployer_(image|prefix|basename|version)",
    ],
    notes=images.LOGIN + (images.MORE_LOGINS,),
    digests={"openshift_https?_proxy": _without_login},
)

_HOSTS = in_groups("masters", "nodes")
_UPSTREAM_CHECK = "docker_image_availability"
_MOST_HOSTS_TO_ASK = 2

_LOCAL = HostProbe("local_images", lambda host: {"names": images.repository_names(host)})
_RPMS = packages_probe(lambda host: [host.upgrade.prefix])

# By skopeo's outcome: what it says of a registry, and the fix.
_OUTCOMES = {
    "missing": ("{} lacks images of the target.", "Mirror them, or correct oreg_url and openshift_image_tag."),
    "denied": (
        "{} refuses the login, or hides images that it lacks.",
        "Check oreg_auth_user and oreg_auth_password, and the images' names.",
    ),
    "bad_name": ("Images at {} have names that are not valid.", "Correct oreg_url and openshift_image_tag."),
    "tls": (
        "The certificate of {} is not trusted.",
        "Put its authority in /etc/docker/certs.d/, or list it in openshift_docker_insecure_registries.",
    ),
    "proxy": ("The proxy does not lead to {}.", "Check openshift_https_proxy, or list it in openshift_no_proxy."),
    "unreachable": ("{} cannot be reached.", "Check its name, the route to it, and openshift_https_proxy."),
    "failed": ("skopeo fails on {} for a cause that is not known.", "Run skopeo by hand to see it."),
}


def _rpms_request(host: Host) -> Optional[Dict[str, Any]]:
    """Before 3.10 the tag follows the version that the first master's repositories offer."""
    upgrade = host.upgrade
    decides = host is upgrade.first_master and upgrade.does(RESOLVES_VERSION_FROM_REPOSITORIES)
    return _RPMS.request(host) if decides else None


def _key(configuration: str) -> str:
    return f"images-{configuration}-"


def _ask_registries(upgrade: Upgrade) -> Iterator[Errand]:
    alike = collections.defaultdict(list)
    for host in _HOSTS(upgrade):
        try:
            if images.to_pull(host):
                alike[images.configuration(host)].append(host)
        except Undecided:
            continue
    variables = list(images.PROXIES + images.LOGIN)
    if upgrade.does(READS_ADDITIONAL_REGISTRY_CREDENTIALS):
        variables.append(images.MORE_LOGINS)
    for configuration, hosts in alike.items():
        able = [host.name for host in hosts if host.answer("local_images")["has_skopeo"]][:_MOST_HOSTS_TO_ASK]
        wanted = sorted({names for host in hosts for names in images.to_pull(host)})
        request = dict(images.route(hosts[0]), images=[list(names) for names in wanted])
        if able:
            # Slices of one cluster ask for different images, and their answers must not replace each other.
            yield Errand(_key(configuration) + images.fingerprint(wanted), able, {"registry": request}, variables)


@once_each
def _errands_by_key(upgrade: Upgrade) -> Dict[str, List[Dict[str, Any]]]:
    errands = collections.defaultdict(list)
    for key, errand in upgrade.snapshot["cluster"].items():
        errands[key.rpartition("-")[0] + "-"].append(errand)
    return dict(errands)


@GROUP.host_check(
    _HOSTS,
    probes=[_LOCAL, _RPMS._replace(request=_rpms_request)],
    errands=[_ask_registries],
    waived_by=[_UPSTREAM_CHECK],
)
def available(host: Host) -> Finding:
    """The target's images are on the host, or in a registry that it can use."""
    upgrade = host.upgrade
    if host.name not in scope.upgraded(upgrade) and host.name not in health_checked(upgrade):
        return skipped("This phase needs no image on it.")
    tag = host.variables.text("openshift_image_tag")
    if release_of(tag) not in (None, upgrade.target):
        return skipped("openshift_image_tag names another release: see the inventory checks.")
    wanted = images.to_pull(host)
    if not wanted:
        return passed("It has them all.")
    errands = _errands_by_key(upgrade).get(_key(images.configuration(host)))
    if not errands:
        return _without_skopeo(host)
    outcomes = {
        name: outcome for errand in errands for name, outcome in known(known(errand)["registry"])["outcomes"].items()
    }
    lacking = collections.defaultdict(list)
    for names in wanted:
        if not any(outcomes.get(name) == "found" for name in names):
            name = _most_telling(names, outcomes)
            lacking[name.partition("/")[0], outcomes[name]].append(name)
    problems = [_lack(host, registry, outcome, names) for (registry, outcome), names in lacking.items()]
    return worst([*problems, _without_own_skopeo(host)], "Its registries offer those that it lacks.")


def _most_telling(names: images.Names, outcomes: Dict[str, str]) -> str:
    """A registry that could not be asked may have the image, so it says more than one that lacks it."""
    if not all(name in outcomes for name in names):
        raise not_in_snapshot("the registry's answer for " + names[0])
    return min(names, key=lambda name: outcomes[name] == "missing")


def _lack(host: Host, registry: str, outcome: str, names: List[str]) -> Finding:
    summary, advice = _OUTCOMES[outcome]
    fix = Fix(advice, on_host=["skopeo inspect " + quote("docker://" + names[0])] if outcome == "failed" else [])
    found = listed(name.partition("/")[2] for name in names)
    finding = Finding(FAIL, summary.format(registry), found, fix=fix, evidence={"images": names})
    if host.upgrade.does(CHECKS_IMAGES) and host.name in health_checked(host.upgrade):
        finding = health_finding(host, _UPSTREAM_CHECK, finding)
        return finding._replace(status=UNKNOWN) if outcome == "failed" else finding
    # Only docker will ask, and it may have a proxy or a login that skopeo lacks.
    status = FAIL if outcome in ("missing", "bad_name") else WARN
    return finding._replace(status=status, breaks="Pulling them: pods and containerized services do not start.")


def _without_skopeo(host: Host) -> Finding:
    if host.answer("local_images")["has_skopeo"]:
        raise not_in_snapshot("the registries' answer")
    assumed = {ASSUMED: "Some hosts have no skopeo, so their registries were not asked for the images."}
    unasked = skipped("No host like it has skopeo. Install it to have the registry asked.")._replace(evidence=assumed)
    return _without_own_skopeo(host) or unasked


def _without_own_skopeo(host: Host) -> Optional[Finding]:
    """Only where docker has shown that images are lacking is it proven that the health check will call skopeo."""
    upgrade, local = host.upgrade, host.answer("local_images")
    needs_it = upgrade.does(CHECKS_IMAGES) and not upgrade.does(INSTALLS_SKOPEO)
    if local["has_skopeo"] or not needs_it or error_of(local["images"]):
        return None
    fix = Fix("Install skopeo.", on_host=["yum -y install skopeo"])
    summary = "The host has no skopeo, which this build calls and does not install."
    return health_finding(host, _UPSTREAM_CHECK, Finding(FAIL, summary, fix=fix))
