# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Says why a repository failed, in fixed sentences.

The libraries' messages hold URLs, passwords, timings and temporary paths.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host._context import Context  # noqa: F401
    from ..host._types import Error  # noqa: F401


class Cause:
    def __init__(self, kind, message, symptom="", may_be_entitlement=False):
        # type: (str, str, str, bool) -> None
        self.kind = kind
        self.message = message
        self.symptom = symptom
        self.may_be_entitlement = may_be_entitlement

    def as_data(self):
        # type: () -> Error
        return {"kind": self.kind, "message": self.message}


_FULL_BELOW_BYTES = 2**20
_UNREADABLE_METADATA = Cause("bad_metadata", "its metadata is damaged, or is not that of a repository")
SLOW = Cause("slow", "its package list was still arriving when the time was up")
NOT_CACHED = Cause("not_cached", "the checks load no such plugin, and the host's cache has no package list")
_EXPIRED = Cause("expired_entitlement", "its client certificate has expired")

_STATUS = r"(?:HTTPS? Error|Status code:|code|response) "
_CURL = r"curl(?:#| error \()"
NO_ROOM = Cause("no_room", "/var/tmp is full", r"insufficient space|no space left|disk is full|" + _CURL + r"23\b")
# The first that fits is reported.
_CAUSES = [
    NO_ROOM,
    Cause("forbidden", "the server refuses access (HTTP 403)", _STATUS + "403", may_be_entitlement=True),
    Cause("forbidden", "the server wants a valid login (HTTP 401)", _STATUS + "401", may_be_entitlement=True),
    Cause("forbidden", "the proxy wants a valid login (HTTP 407)", _STATUS + "407"),
    Cause("not_found", "the server does not have it (HTTP 404)", _STATUS + "404"),
    Cause("not_found", "its folder has no metadata", _CURL + r"37\b"),
    Cause("unreachable", "the server answers with an error", _STATUS + r"[45]\d\d"),
    Cause("timeout", "the server did not answer in time", r"timeout|timed out"),
    Cause("tls", "the server's certificate is not trusted", _CURL + r"(51|60)\b"),
    Cause("tls", "its CA certificate cannot be read", _CURL + r"77\b"),
    Cause("tls", "its client certificate or key cannot be used", _CURL + r"58\b", may_be_entitlement=True),
    Cause("tls", "the TLS handshake failed", _CURL + r"35\b| alert |_alert", may_be_entitlement=True),
    Cause("unreachable", "the server closed the connection", _CURL + r"(18|52|55|56)\b", may_be_entitlement=True),
    Cause("unreachable", "the name of the server or proxy does not resolve", _CURL + r"[56]\b"),
    Cause("unreachable", "the server or proxy cannot be reached", _CURL),
    Cause("not_found", "it has no usable baseurl or mirror", r"valid baseurl|no (usable )?urls?\b"),
]


def diagnose(failure, client_certificate, context):
    # type: (str, str | None, Context) -> Error
    words = re.sub(r"\w+://\S+", "", failure)
    fitting = (cause for cause in _CAUSES if re.search(cause.symptom, words, re.IGNORECASE))
    cause = next(fitting, None) or unreadable(context)
    # Servers refuse an expired certificate with a 403, a TLS alert or a closed connection, so check its date here.
    if cause.may_be_entitlement and client_certificate and _has_expired(client_certificate, context):
        cause = _EXPIRED
    return cause.as_data()


def unreadable(context):
    # type: (Context) -> Cause
    """A package list that could not be written whole looks like a damaged one."""
    disk = os.statvfs(context.scratch)
    return NO_ROOM if disk.f_bfree * disk.f_frsize < _FULL_BELOW_BYTES else _UNREADABLE_METADATA


def _has_expired(certificate, context):
    # type: (str, Context) -> bool
    if not context.find_tool("openssl"):
        return False
    return "will expire" in context.run(["openssl", "x509", "-noout", "-checkend", "0", "-in", certificate]).stdout
