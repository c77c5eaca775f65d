# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which certificates the upgrade inspects."""

from typing import Dict

from ...module_utils.probes._certificates import Source
from ._versions import Builds

CHECKS_CERTIFICATES = Builds("3.11")
READS_LAST_NAMED_CERTIFICATE = Builds("3.11.74-")
READS_EVERY_NAMED_CERTIFICATE = Builds("3.11.90-")
READS_KUBELET_CERTIFICATE = Builds("3.11.176-")
READS_AGGREGATOR_CERTIFICATES = Builds("3.11.220-")
READS_SOURCE: Dict[str, Builds] = {
    Source.SETTING: CHECKS_CERTIFICATES,
    Source.MASTER_LOGIN: CHECKS_CERTIFICATES,
    Source.RETIRED_LOGIN: CHECKS_CERTIFICATES,
    Source.NODE_LOGIN: CHECKS_CERTIFICATES,
    Source.ETCD: CHECKS_CERTIFICATES,
    Source.LAST_NAMED: READS_LAST_NAMED_CERTIFICATE,
    Source.NAMED: READS_EVERY_NAMED_CERTIFICATE,
    Source.NODE_LOGIN_FILE: READS_KUBELET_CERTIFICATE,
    Source.AGGREGATOR: READS_AGGREGATOR_CERTIFICATES,
}

# The play passes its window to the role, where it outranks the inventory's.
FIXES_CERTIFICATE_WINDOW = Builds("3.11.176-3.11.217")
# The play sets its window, and that it is fatal, only where they are undefined or empty.
OFFERS_CERTIFICATE_WINDOW = Builds("3.11.218-")
# From this Ansible on, an imported role's defaults are defined throughout the play, so the play sets neither.
ANSIBLE_THAT_EXPOSES_DEFAULTS = (2, 7)
ROLE_WINDOW_DAYS, PLAY_WINDOW_DAYS = 365, 183

EMBEDS_LOOPBACK_CERTIFICATE = Builds("3.7.69-3.7", "3.10.124-3.10", "3.11.93-")
WIRES_AGGREGATOR = Builds("3.7.48-3.7", "3.9.5-3.9")
