# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How the upgrade settles on a version."""

from ._versions import Builds

RESOLVES_VERSION_FROM_REPOSITORIES = Builds("-3.9")
RESOLVES_WITHIN_TARGET = Builds("3.9")
NODES_TAKE_FIRST_MASTERS_VERSION = Builds("3.9-3.11.317")
UNPINNED_SPEC_IS_A_GLOB = Builds("3.10-")
COPIES_FIRST_MASTERS_VERSIONS = Builds("3.9-")
CONTROL_PLANE_OVERWRITES_RELEASE = Builds("3.10-3.11.1")
NODE_PHASE_OVERWRITES_RELEASE = Builds("3.9-")
RELEASE_MAY_NAME_A_BUILD = Builds("3.10-")
INDEXES_RELEASE_AS_TEXT = Builds("3.2.12-3.2", "3.3.2-3.6.12")
TOLERATES_EMPTY_VERSIONS = Builds("3.9")
ORIGIN_TAG_NEEDS_THREE_NUMBERS = Builds("3.6.16-3.7.111")
