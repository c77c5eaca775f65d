# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the inventory has an htpasswd provider."""

from ....module_utils.config._identity_providers import HTPASSWD
from .._upgrade import Host
from ._digests import IDENTITY_PROVIDERS

MANAGE_HTPASSWD = "openshift_master_manage_htpasswd"


def inventory_has_htpasswd(host: Host) -> bool:
    providers = host.variables.get(IDENTITY_PROVIDERS, default={"providers": []})["providers"]
    return any(provider["kind"] == HTPASSWD for provider in providers)
