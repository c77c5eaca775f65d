# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The releases that log in to the registry only on hosts that have no login yet."""

from .._check import HostProbe, in_groups
from .._finding import FAIL, WARN, Finding, Fix, passed, skipped
from .._words import listed
from ..model import _scope as scope
from ..model._host import Host
from ..releases._inventory import LOGS_IN_WHERE_NO_LOGIN_IS
from ._host_group import GROUP

_REPLACE = "oreg_auth_credentials_replace"


def _lacks_password(host: Host) -> bool:
    return host.variables.defines("oreg_auth_user") and not host.variables.defines("oreg_auth_password")


_LOGINS = HostProbe("docker_logins", lambda host: {} if _lacks_password(host) else None)


@GROUP.host_check(in_groups("masters", "nodes"), probes=[_LOGINS], needs_format=2)
def registry_login(host: Host) -> Finding:
    """Where oreg_auth_user has no password, the host has its logins already."""
    if not host.upgrade.does(LOGS_IN_WHERE_NO_LOGIN_IS):
        return skipped("This build never logs in, or always: see inventory.registries.")
    if not _lacks_password(host):
        return passed("No password is missing.")
    missing = host.answer("docker_logins")["missing"]
    if not (missing or host.variables.flag(_REPLACE)):
        return passed("The host has its logins, and they are kept.")
    return Finding(
        FAIL if host.name in scope.upgraded(host.upgrade) else WARN,
        "oreg_auth_user is set without oreg_auth_password, and the upgrade has to log in on this host.",
        "no " + listed(missing, last="or") if missing else _REPLACE + " is on",
        '"Create credentials for docker cli registry auth", or "Create credentials for registry auth".',
        Fix("Set oreg_auth_password, or remove oreg_auth_user if the registry needs no login."),
    )
