# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""etcd's configuration."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host._context import Context  # noqa: F401

CONFIG = "/etc/etcd/etcd.conf"


def read_etcd_conf(context):
    # type: (Context) -> dict[str, str]
    settings = context.read_assignments(CONFIG)
    if settings is None:
        raise ProbeError("absent", "%s does not exist" % CONFIG)
    return settings
