# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where and how the upgrade changes the excluders."""

from ._versions import Builds

HAS_EXCLUDER_STEP = Builds("3.3.90-3.3", "3.4.98-3.4", "3.5.4-")
EXCLUDERS_CHANGE_ON_EVERY_HOST = Builds("3.5.4-3.5.77", "3.6-3.6.65.2", "3.6.66-3.6.67")
NODE_PHASE_LIFTS_EVERY_NODE = Builds("3.5.78-3.5.80", "3.6.65.3-3.6.65.5", "3.6.68-3.6.98")
NODE_PHASE_LIFTS_UNSELECTED_NODES = Builds("3.9-3.11.397")
NODE_PHASE_LIFTS_SELECTED_MASTERS = Builds("3.4.98-3.4")
NODE_PHASE_RESTORES_EVERY_NODE = Builds("3.3.90-3.3", "3.4.98-3.4", "3.6.65.3-3.6.65.5", "3.6.68", "3.6.78-3.6.79")
READS_PREFIXED_EXCLUDER_SWITCHES = Builds("3.3.90-3.3", "3.4.98-3.4", "3.5.78-3.5", "3.6.69", "3.6.80-")
INSTALLS_EXCLUDERS_TWICE = Builds("3.3.90-3.3", "3.4.98-3.4", "3.5.4-3.5.94", "3.6-3.6.109")
RESOLVES_VERSION_BEFORE_EXCLUDERS = Builds("3.11.2-")
VERIFIES_EXCLUDER_OF_TARGET = Builds("3.9-")
DNF_SPEC_HAS_NO_GLOB = Builds("3.7-")
