# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which certificates the upgrade inspects."""

from typing import Dict

from ...module_utils.probes._certificates import Source
from ._builds import BUILDS
from ._versions import Builds

READS_SOURCE: Dict[str, Builds] = {
    Source.SETTING: BUILDS.CHECKS_CERTIFICATES,
    Source.MASTER_LOGIN: BUILDS.CHECKS_CERTIFICATES,
    Source.RETIRED_LOGIN: BUILDS.CHECKS_CERTIFICATES,
    Source.NODE_LOGIN: BUILDS.CHECKS_CERTIFICATES,
    Source.ETCD: BUILDS.CHECKS_CERTIFICATES,
    Source.LAST_NAMED: BUILDS.READS_LAST_NAMED_CERTIFICATE,
    Source.NAMED: BUILDS.READS_EVERY_NAMED_CERTIFICATE,
    Source.NODE_LOGIN_FILE: BUILDS.READS_KUBELET_CERTIFICATE,
    Source.AGGREGATOR: BUILDS.READS_AGGREGATOR_CERTIFICATES,
}

# From this Ansible on, an imported role's defaults are defined throughout the play, so the play sets neither.
ANSIBLE_THAT_EXPOSES_DEFAULTS = (2, 7)
ROLE_WINDOW_DAYS, PLAY_WINDOW_DAYS = 365, 183
