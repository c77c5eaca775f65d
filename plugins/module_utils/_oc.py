# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reading the API through a master's own oc."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import re

from ._commands import last_line, run
from ._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._probe import Context  # noqa: F401

_PAGE_SIZE = 500
_REFUSALS = [
    ("forbidden", re.compile(r"Forbidden|\" cannot (list|get) ")),
    ("unauthorized", re.compile(r"Unauthorized|must be logged in|provide credentials|Please enter Username")),
    (
        "not_found",
        re.compile(r"NotFound|\" not found|could not find the requested resource|doesn't have a resource type"),
    ),
    ("bad_request", re.compile(r"BadRequest|unable to parse requirement")),
    ("tls", re.compile(r"x509|tls:")),
    # Such a message quotes the kubeconfig, which holds a private key.
    ("bad_kubeconfig", re.compile(r"(?i)error loading config|invalid configuration|incomplete configuration")),
]


class Client:
    def __init__(self, context, kubeconfig):
        # type: (Context, str) -> None
        self._context = context
        self._kubeconfig = kubeconfig

    def text(self, arguments):
        # type: (list[str]) -> Any
        # The variable works with every oc, whereas the flag is --config in 3.x and --kubeconfig later.
        output = run(self._context, ["oc"] + arguments, {"KUBECONFIG": self._kubeconfig})
        if output.status == 0:
            return output.stdout
        if re.search("unknown (flag|command)", output.stderr):
            raise ProbeError("no_command", "this oc does not have that command")
        kind = next((kind for kind, pattern in _REFUSALS if pattern.search(output.stderr)), "unreachable")
        if kind == "bad_kubeconfig":
            raise ProbeError(kind, "%s is not a usable kubeconfig" % self._kubeconfig)
        raise ProbeError(kind, last_line(output.stderr) or "oc exited with status %d" % output.status)

    def document(self, arguments):
        # type: (list[str]) -> Any
        try:
            return json.loads(self.text(arguments))
        except ValueError:
            raise ProbeError("malformed", "the API's answer is not JSON")

    def get(self, collection, name):
        # type: (str, str) -> Any
        return self._read("%s/%s" % (collection, name), _as_arguments(collection, None) + [name])

    def items(self, path, selector=None):
        # type: (str, str | None) -> Iterator[dict[str, Any]]
        """List a collection such as /api/v1/nodes, one page in memory at a time."""
        query = "?limit=%d" % _PAGE_SIZE + ("&labelSelector=" + _escaped(selector) if selector else "")
        token = None
        while True:
            url = path + query + ("&continue=" + _escaped(token) if token else "")
            page = self._read(url, _as_arguments(path, selector))
            for item in page.get("items") or []:
                yield item
            token = (page.get("metadata") or {}).get("continue")
            if not token:
                return

    def _read(self, url, by_name):
        # type: (str, list[str]) -> Any
        try:
            return self.document(["get", "--raw", url])
        except ProbeError as error:
            if error.kind != "no_command":
                raise
            return self.document(["get", "--output=json"] + by_name)


def _as_arguments(path, selector):
    # type: (str, str | None) -> list[str]
    """The clients of 3.2 and 3.3 know resources only by name."""
    namespace = re.search(r"/namespaces/([^/]+)/", path)
    arguments = [path.rpartition("/")[2], "--namespace=" + namespace.group(1) if namespace else "--all-namespaces"]
    return arguments + (["--selector=" + selector] if selector else [])


def _escaped(text):
    # type: (str) -> str
    return "".join("%%%02X" % byte for byte in bytearray(text.encode("utf-8")))
