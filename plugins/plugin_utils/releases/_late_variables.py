# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Variables that the upgrade tests in the step that uses them, and not at its start."""

from ._versions import Builds

TESTS_BROKER_REGISTRY = Builds("3.9.1-")
TESTS_DETECTOR_PULL_POLICY = Builds("3.10.18-")
TESTS_VERIFY_UPGRADE_VERSION = Builds("3.2.19-3.2", "3.3.9-3.6.65.0", "3.6.66")
TESTS_ETCD_IMAGE_TAG = Builds("3.11.86-")
