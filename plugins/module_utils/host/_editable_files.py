# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How the files that a repair may edit are today, so that it can tell when one has changed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import hashlib
import os
import re

from ._files import read_bytes
from ._probe import ProbeError
from ._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import NotRequired  # noqa: F401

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


def editable_files():
    # type: () -> dict[str, EditableFile]
    paths = [path for pattern in _PATTERNS for path in glob.glob(pattern) if _ASCII.match(path)]
    return dict((path, _describe(path)) for path in paths)


def _describe(path):
    # type: (str) -> EditableFile
    description = {"link_to": os.path.realpath(path)} if os.path.islink(path) else {}  # type: EditableFile
    try:
        content = read_bytes(path)
    except ProbeError:
        return description  # The probe that needs the file says why.
    if content is not None and not _SECRET.search(content):
        description["checksum"] = hashlib.sha256(content).hexdigest()[:16]
    return description
