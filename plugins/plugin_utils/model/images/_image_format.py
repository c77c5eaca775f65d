# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The imageConfig.format of a master's or a node's configuration."""

import re
from typing import Optional

_STOCK = re.compile(
    r"((docker\.io|quay\.io|registry\.access\.redhat\.com|registry\.redhat\.io)/)?"
    r"(openshift/origin|openshift3/ose)-\$\{component\}:\$\{version\}"
)


def is_sites_own(image_format: Optional[str]) -> bool:
    """Whether the format differs from all those that an installer writes by default."""
    return bool(image_format and not _STOCK.fullmatch(image_format))
