# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which certificates the upgrade inspects."""

from typing import Dict

from .._versions import Builds

CHECKS_CERTIFICATES = Builds("3.11")
CERTIFICATE_WINDOW_DAYS: Dict[int, Builds] = {
    30: Builds("-3.10"),
    365: Builds("3.11-3.11.175"),
    183: Builds("3.11.176-"),
}
