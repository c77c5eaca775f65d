# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Certificates that have expired, or are inside the window that the release refuses."""

import calendar
import time
from typing import Any, Dict, List, Mapping, Optional

from ...module_utils._certificates import NEEDED, RENEWED
from .._check import Group, HostProbe, in_groups
from .._finding import FAIL, WARN, Finding, Fix, passed, skipped, worst
from .._memo import once_each
from .._requests import MASTER_CONFIG, api_read
from .._snapshot import time_of
from .._words import count, listed
from ..model import _scope as scope
from ..model._host import Host, error_of, known
from ..model._own_checks import of_build, waived_by_switch
from ..model._upgrade import Upgrade
from ..model._variables import Variables
from ..releases._certificates import CERTIFICATE_WINDOW_DAYS, CHECKS_CERTIFICATES
from ..releases._inventory import Refuses
from ._etcd import EXPIRED_CERTIFICATE

_DAYS, _FATAL = "openshift_certificate_expiry_warning_days", "openshift_certificate_expiry_fail_on_warn"

GROUP = Group("certificates", reads=[_DAYS, _FATAL])

_SERVERS = in_groups("masters", "nodes", "etcd")
_CERTIFICATES = HostProbe("certificates")
_DAY = 24 * 60 * 60
_RENEW = Fix(
    "Renew them with the installed release's redeploy-certificates.yml, or an authority with its redeploy-*ca.yml.",
    disrupts="Redeploying restarts the masters, etcd and the nodes.",
)


@once_each
def _now(upgrade: Upgrade) -> int:
    return calendar.timegm(time_of(upgrade.snapshot).timetuple())


def _window_days(upgrade: Upgrade, variables: Variables) -> int:
    days = variables.text(_DAYS)
    if not days:
        return of_build(upgrade, CERTIFICATE_WINDOW_DAYS)
    try:
        return int(float(days))
    except (ValueError, OverflowError):
        return 0  # As Ansible's int filter has it.


def _is_inspected(host: Host) -> bool:
    """Whether this phase runs "Inspect cluster certificates" on the host."""
    upgrade = host.upgrade
    in_phase = upgrade.upgrades_control_plane and host.is_in("masters", "etcd")
    return upgrade.does(CHECKS_CERTIFICATES) and (in_phase or (upgrade.upgrades_nodes and host.is_in("nodes")))


def _dated(expiries: Mapping[str, int]) -> str:
    soonest_first = sorted(expiries, key=lambda name: (expiries[name], name))
    return listed(
        "{0} ({1})".format(name, time.strftime("%Y-%m-%d", time.gmtime(expiries[name]))) for name in soonest_first
    )


def _inside_window(
    upgrade: Upgrade, variables: Variables, expiries: Mapping[str, int], inspected: bool
) -> Optional[Finding]:
    days = _window_days(upgrade, variables)
    due = {name: end for name, end in expiries.items() if end - _now(upgrade) < days * _DAY}
    if not due:
        return None
    summary = f"Certificates have expired or will within {count(days, 'day')}."
    if not inspected:
        later = upgrade.does(CHECKS_CERTIFICATES)
        breaks = "Not this phase. " + ("The other refuses them." if later else "What uses them stops when they expire.")
        return Finding(WARN, summary, _dated(due), breaks, _RENEW)
    fix = _RENEW._replace(text=f"{_RENEW.text} Or narrow the window with {_DAYS}.")
    finding = Finding(
        FAIL, summary, _dated(due), '"Fail when certs are near or already expired" stops every host.', fix
    )
    return waived_by_switch(finding, _FATAL) if variables.text(_FATAL) and not variables.flag(_FATAL) else finding


@GROUP.host_check(_SERVERS, probes=[_CERTIFICATES], any_host=True, by_build=True)
def expiry(host: Host) -> Finding:
    """No certificate of a master, a node, etcd or a kubeconfig has expired, or is inside the release's window."""
    upgrade, entries = host.upgrade, host.answer("certificates")
    dated = {path: entry for path, entry in entries.items() if not error_of(entry["expires"])}
    if not dated:
        return skipped("The host's configuration names no certificate that can be read.")
    expired = {
        path: entry["expires"]
        for path, entry in dated.items()
        if entry["use"] in (NEEDED, RENEWED) and entry["expires"] <= _now(upgrade)
    }
    others = {
        path: entry["expires"] for path, entry in dated.items() if path not in expired and entry["use"] != RENEWED
    }
    inspected = _is_inspected(host)
    problems = [_expired(host, expired, inspected), _inside_window(upgrade, host.variables, others, inspected)]
    return worst(problems, f"None of {count(len(dated), 'certificate')} is about to expire.")


def _expired(host: Host, expiries: Mapping[str, int], inspected: bool) -> Optional[Finding]:
    if not expiries:
        return None
    status = FAIL if inspected or host.name in scope.needed(host.upgrade) else WARN
    breaks = "Every connection that depends on them, and so the wait after each restart."
    summary = "Certificates that this host's services need have expired."
    return Finding(status, summary, _dated(expiries), breaks, _RENEW, cause=EXPIRED_CERTIFICATE)


@GROUP.host_check(_SERVERS, probes=[_CERTIFICATES])
def readable(host: Host) -> Finding:
    """Every certificate that a host's configuration names is there, and can be read."""
    entries = host.answer("certificates")
    messages: List[str] = []
    for path, entry in sorted(entries.items()):
        error = error_of(entry["expires"])
        if entry["use"] is None:
            known(entry["expires"])  # A configuration that cannot be read: other checks meet the same cause.
        elif error and not _reported_with_the_api(host, path):
            messages.append(error["message"])
    if not messages:
        return passed("All can be read.")
    if _is_inspected(host):
        status, breaks = FAIL, f'"Check cert expirys on host" crashes, whatever {_FATAL} says.'
    else:
        status, breaks = WARN, "The restart of a service that needs them."
    fix = Fix("Restore the files, or correct the settings. A kubeconfig's first user must be one with a certificate.")
    return Finding(status, "Certificates of this host cannot be read.", "; ".join(messages), breaks, fix)


def _reported_with_the_api(host: Host, path: str) -> bool:
    access: Dict[str, Any] = (host.survey or {}).get("master_access", {})
    return path.endswith("/admin.kubeconfig") and error_of(access.get("admin")) is not None


@GROUP.host_check(lambda upgrade: [upgrade.first_master], probes=[MASTER_CONFIG])
def single_authority(host: Host) -> Finding:
    """The first master's ca.crt holds one certificate, in the builds that count them."""
    if not host.upgrade.does(Refuses.INCOMPLETE_CA):
        return skipped("This build does not count them.")
    number = known(host.answer("master_config")["certificates_in_ca"])
    if number is None or number <= 1:
        return passed("It holds no chain.")  # certificates.readable reports a file with none.
    fix = Fix("Keep only the signing certificate in ca.crt, and the chain in ca-bundle.crt. They must be two files.")
    breaks = '"Validate ca.crt from cluster if exists".'
    return Finding(FAIL, f"The master's ca.crt holds {number} certificates.", "", breaks, fix)


def _checks_certificates(upgrade: Upgrade) -> bool:
    return upgrade.does(CHECKS_CERTIFICATES)


@GROUP.cluster_check(errands=[api_read("hosted_certificates", _checks_certificates)], by_build=True)
def hosted(upgrade: Upgrade) -> Finding:
    """The router's and the registry's certificates are outside the window, in the releases that check them."""
    if not _checks_certificates(upgrade):
        return skipped("This release does not look at them.")
    secrets = upgrade.api("hosted_certificates")
    expiries = {"secret " + name: known(end) for name, end in secrets.items()}
    finding = _inside_window(upgrade, upgrade.variables, expiries, inspected=True)
    if finding is None:
        return passed(f"None of {count(len(expiries), 'certificate')} is about to expire.")
    text = "Renew them with playbooks/openshift-hosted/redeploy-router-certificates.yml or its twin for the registry."
    return finding._replace(fix=Fix(text, disrupts="It restarts the router's or the registry's pods."))
