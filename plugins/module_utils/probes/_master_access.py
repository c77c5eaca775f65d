# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether a master's kubeconfigs give an administrator's access, and whether its own API listens."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..api._oc import DEFAULT_KUBECONFIG, Client
from ..host._files import config_base, read_text
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._probe import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

# Unlike an administrator, a cluster-reader is refused this. The secret does not exist, so nothing is read.
_PRIVILEGED_READ = ("/api/v1/namespaces/kube-system/secrets", "preflight-access-test")
_LISTENER = re.compile(r"^\s*\d+: \w+:(\w{4}) \w+:0000 0A ", re.MULTILINE)

MasterAccess = TypedDict(
    "MasterAccess", {"admin": "bool | Failure", "listening": "list[int]", "default": "NotRequired[bool | Failure]"}
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> MasterAccess
    admin = config_base() + "/master/admin.kubeconfig"
    # A silent API must leave time for the rest.
    access = or_error(_administers, context.shortened(0.3), admin)
    answer = {"admin": access, "listening": _listening_ports()}  # type: MasterAccess
    if request.get("default"):
        is_copy = read_text(DEFAULT_KUBECONFIG) == read_text(admin)
        answer["default"] = access if is_copy else or_error(_administers, context.shortened(0.3), DEFAULT_KUBECONFIG)
    return answer


def _administers(context, kubeconfig):
    # type: (Context, str) -> bool
    if read_text(kubeconfig) is None:
        raise ProbeError("bad_kubeconfig", "%s does not exist" % kubeconfig)
    try:
        Client(context, kubeconfig).get(*_PRIVILEGED_READ)
    except ProbeError as error:
        if error.kind != "not_found":
            raise
    return True


def _listening_ports():
    # type: () -> list[int]
    ports = set()  # type: set[int]
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        try:
            with open(table) as lines:  # A busy master's table is too long to read whole.
                ports.update(int(match.group(1), 16) for match in map(_LISTENER.match, lines) if match)
        except IOError:  # IPv6 is off.
            continue
    return sorted(ports)
