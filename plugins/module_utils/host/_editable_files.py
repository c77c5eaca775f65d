# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How the files that a repair may edit are today, so that it can tell when one has changed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import re

from ._probe import ProbeError
from ._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import NotRequired  # noqa: F401

    from ._context import Context  # noqa: F401

_PATTERNS = (
    "/etc/ansible/facts.d/openshift.fact",
    "/etc/dnf/dnf.conf",
    "/etc/dnsmasq.conf",
    "/etc/dnsmasq.d/*",
    "/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE",
    "/etc/yum.conf",
    "/etc/yum.repos.d/*.repo",
    "/root/.kube/config",
)
_ASCII = re.compile(r"[ -~]+$")
# The checksum of such a file would let a reader test passwords.
_SECRET = re.compile(b"(?i)passw|secret|token|://[^/\\s]*@")

EditableFile = TypedDict("EditableFile", {"link_to": "NotRequired[str]", "checksum": "NotRequired[str]"})


def editable_files(context):
    # type: (Context) -> dict[str, EditableFile]
    paths = [path for pattern in _PATTERNS for path in context.glob(pattern) if _ASCII.match(path)]
    return dict((path, _describe(context, path)) for path in paths)


def _describe(context, path):
    # type: (Context, str) -> EditableFile
    description = {"link_to": context.follow_links(path)} if context.is_link(path) else {}  # type: EditableFile
    try:
        content = context.read_bytes(path)
    except ProbeError:
        return description  # The probe that needs the file says why.
    if content is not None and not _SECRET.search(content):
        description["checksum"] = hashlib.sha256(content).hexdigest()[:16]
    return description
