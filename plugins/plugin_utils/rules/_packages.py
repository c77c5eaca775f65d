# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The rpms that the upgrade installs after the excluders. The imports register the checks."""

from . import _packages_epel, _packages_openshift, _packages_subscription, _packages_system  # noqa: F401
from ._packages_group import GROUP  # noqa: F401
