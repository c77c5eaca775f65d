# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The ways to run masters and etcd that early builds refuse."""

from ._versions import Builds

REFUSES_PACEMAKER = Builds("-3.3.29", "3.4-3.4.2")
WANTS_ONE_OR_THREE_ETCD_HOSTS = Builds("3.7-3.7.23")
WANTS_ONE_THREE_OR_FIVE_ETCD_HOSTS = Builds("3.7.24-3.7.29")
