# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which of the files that the upgrade signs with or embeds a master has. Their contents stay on the host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._files import config_base, dig_text, read_text, read_yaml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def describe(names):
    # type: (list[str]) -> dict[str, Any]
    folder = config_base() + "/master/"
    return {
        "absent": [name for name in names if read_text(folder + name) is None],
        "loopback_context": dig_text(read_yaml(folder + "openshift-master.kubeconfig"), "current-context"),
    }
