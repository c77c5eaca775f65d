# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The inventory, as the upgrade itself will test it. The imports register the checks."""

from . import (  # noqa: F401
    _inventory_access,
    _inventory_files,
    _inventory_hosts,
    _inventory_platform,
    _inventory_removed,
    _inventory_templates,
    _inventory_tools,
    _inventory_versions,
)
from ._inventory_group import GROUP  # noqa: F401
