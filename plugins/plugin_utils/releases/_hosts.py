# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade demands of a host's own state."""

from ._builds import table

# The oldest kernel that the upgrade accepts, by RHEL release.
OLDEST_KERNELS = {"7.5": "3.10.0-862.31.1", "7.6": "3.10.0-957.27.2", "7.7": "3.10.0-1062"}

# What a path in master-config.yaml may start with, and the settings that may hold any path.
STATIC_POD_FOLDERS = table("STATIC_POD_FOLDERS")
SETTINGS_WITH_ANY_PATH = table("SETTINGS_WITH_ANY_PATH")
