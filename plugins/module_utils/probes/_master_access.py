# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether a master's kubeconfigs give an administrator's access, and whether its own API listens."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..api._oc import DEFAULT_KUBECONFIG, Client
from ..host._files import dig, dig_text
from ..host._presence import listening_ports
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

# Unlike an administrator, a cluster-reader is refused this. The secret does not exist, so nothing is read.
_PRIVILEGED_READ = ("/api/v1/namespaces/kube-system/secrets", "preflight-access-test")
# These match the lines as oc writes them. The repair replaces that one line, with a name that needs no quoting.
_CURRENT_CONTEXT = re.compile(r"^current-context: +[^\s>|]\S*$", re.MULTILINE)
_ADMIN_CONTEXT = re.compile(r"default/[A-Za-z0-9.:-]+/system:admin\Z")

MasterAccess = TypedDict(
    "MasterAccess",
    {
        "admin": "bool | Failure",
        "listening": "list[int]",
        "default": "NotRequired[bool | Failure]",
        "admin_context": "NotRequired[str]",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> MasterAccess
    admin = context.config_base() + "/master/admin.kubeconfig"
    # A silent API must leave time for the rest.
    access = or_error(_administers, context.shortened(0.3), admin)
    answer = {"admin": access, "listening": listening_ports(context)}  # type: MasterAccess
    if dig(access, "error", "kind") in ("forbidden", "unauthorized"):
        name = _admin_context(context, admin)
        if name and _administers_in(context.shortened(0.2), admin, name):
            answer["admin_context"] = name
    if request.get("default"):
        is_copy = context.read_text(DEFAULT_KUBECONFIG) == context.read_text(admin)
        answer["default"] = access if is_copy else or_error(_administers, context.shortened(0.3), DEFAULT_KUBECONFIG)
    return answer


def _administers(context, kubeconfig):
    # type: (Context, str) -> bool
    if context.read_text(kubeconfig) is None:
        raise ProbeError("bad_kubeconfig", "%s does not exist" % kubeconfig)
    try:
        Client(context, kubeconfig).get(*_PRIVILEGED_READ)
    except ProbeError as error:
        if error.kind != "not_found":
            raise
    return True


def _admin_context(context, kubeconfig):
    # type: (Context, str) -> str | None
    """Return system:admin's context for the same server and the project default, which `oc login` leaves behind."""
    try:
        if not _CURRENT_CONTEXT.search(context.read_text(kubeconfig) or ""):
            return None
        document = context.read_yaml(kubeconfig)
    except ProbeError:
        return None
    entries = dig(document, "contexts")
    contexts = dict((dig_text(each, "name") or "", each) for each in (entries if isinstance(entries, list) else []))
    current = dig_text(document, "current-context") or ""
    server = dig(contexts.get(current), "context", "cluster")
    names = [
        name
        for name, each in contexts.items()
        if _ADMIN_CONTEXT.match(name) and name != current and dig(each, "context", "cluster") == server
    ]
    return names[0] if len(names) == 1 else None


def _administers_in(context, kubeconfig, name):
    # type: (Context, str, str) -> bool
    arguments = ["get", "secret", _PRIVILEGED_READ[1], "--namespace=kube-system", "--output=name", "--context=" + name]
    try:
        Client(context, kubeconfig).text(arguments)
    except ProbeError as error:
        return error.kind == "not_found"
    return True
