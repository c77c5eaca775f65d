# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The service broker, and the components that an inventory has to ask for."""

from ._versions import Builds

READS_BROKER_CERTIFICATES = Builds("3.9.1-3.11.121")
MIGRATES_BROKER = Builds("3.10-")

UPGRADES_PROBLEM_DETECTOR = Builds("3.10.18-")
UPGRADES_AVAILABILITY_MONITOR = Builds("3.10-")
UPGRADES_OLM = Builds("3.11-")
UPGRADES_KURYR = Builds("3.11.381-")
UPGRADES_ACI_PROXY = Builds("3.10.153-3.10", "3.11.129-")
