# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reading the API through a master's own oc."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import copy
import json
import os
import re

from ..host._commands import last_line
from ..host._files import as_bytes
from ..host._http import quote
from ..host._probe import ProbeError
from ._oc_tool import oc_is_a_script
from ._proxy import get_through, running_proxy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ..host._commands import Output  # noqa: F401
    from ..host._context import Context  # noqa: F401
    from ._seat import Seat  # noqa: F401

DEFAULT_KUBECONFIG = "/root/.kube/config"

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
    def __init__(self, context, kubeconfig, proxy=None):
        # type: (Context, str, str | None) -> None
        self.context = context
        self.seat = None  # type: Seat | None
        self._kubeconfig = kubeconfig
        self._proxy = proxy
        self._is_wrapped = oc_is_a_script(context)
        if self._is_wrapped and kubeconfig == DEFAULT_KUBECONFIG:
            _copy_to_home(context, kubeconfig)

    def seated(self, seat):
        # type: (Seat | None) -> Client
        """Return a copy of this client for a read that takes part in the shared listing of the pods."""
        other = copy.copy(self)
        other.seat = seat
        return other

    def within(self, share):
        # type: (float) -> Client
        """Return a copy of this client that may use only this share of the remaining time."""
        other = copy.copy(self)
        other.context = self.context.shortened(share)
        return other

    def text(self, arguments):
        # type: (list[str]) -> Any
        output = self.output(arguments)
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
        return _parsed(self.text(arguments))

    def get(self, collection, name):
        # type: (str, str) -> Any
        return self._read("%s/%s" % (collection, name), _as_arguments(collection, None) + [name])

    def raw(self, path):
        # type: (str) -> Any
        """Get a document that is not an API object, such as /apis."""
        return self._read(path, [path])

    def items(self, path, selector=None, fields=None):
        # type: (str, str | None, str | None) -> Iterator[dict[str, Any]]
        """List a collection such as /api/v1/nodes, one page in memory at a time."""
        query = "?limit=%d" % _PAGE_SIZE + ("&labelSelector=" + quote(as_bytes(selector), safe="") if selector else "")
        query += "&fieldSelector=" + quote(as_bytes(fields), safe=",!") if fields else ""
        token = None
        while True:
            url = path + query + ("&continue=" + quote(as_bytes(token), safe="") if token else "")
            page = self._read(url, _as_arguments(path, selector))
            for item in page.get("items") or []:
                yield item
            token = (page.get("metadata") or {}).get("continue")
            if not token:
                return

    def output(self, arguments):
        # type: (list[str]) -> Output
        """Run oc with the kubeconfig.

        Every oc binary reads KUBECONFIG. A wrapper script needs --config instead, which oc 4 does not know.
        """
        environment = {"KUBECONFIG": self._kubeconfig}
        if self._is_wrapped:
            output = self.context.run(["oc", "--config=" + self._kubeconfig] + arguments, environment)
            if "unknown flag: --config" not in output.stderr:
                return output
        return self.context.run(["oc"] + arguments, environment)

    def _read(self, url, by_name):
        # type: (str, list[str]) -> Any
        if self._proxy:
            status, body = get_through(self._proxy, url, self.context.seconds_left())
            if status == 200:
                return _parsed(body.decode("utf-8", "replace"))
            if status == 404:
                raise ProbeError("not_found", "the API does not have %s" % url.partition("?")[0])
        # After any other failure, ask oc itself, so that the error is the one that the upgrade will get.
        try:
            return self.document(["get", "--raw", url])
        except ProbeError as error:
            if error.kind != "no_command":
                raise
            return self.document(["get", "--output=json"] + by_name)


@contextlib.contextmanager
def oc_proxy(context, kubeconfig):
    # type: (Context, str) -> Iterator[str | None]
    """Yield the socket of an `oc proxy`, or None if oc is a wrapper script, whose container cannot see the socket."""
    if oc_is_a_script(context):
        yield None
    else:
        with running_proxy(context, kubeconfig) as proxy:
            yield proxy


def _parsed(text):
    # type: (str) -> Any
    try:
        return json.loads(text)
    except ValueError:
        raise ProbeError("malformed", "the API's answer is not JSON")


def _copy_to_home(context, kubeconfig):
    # type: (Context, str) -> None
    """Copy the kubeconfig to where a wrapper's container can read it.

    The container mounts only /etc/origin, and $HOME/.kube as /root/.kube. $HOME is the scratch folder.
    """
    folder = os.path.join(context.scratch, ".kube")
    if not os.path.isdir(folder):
        os.mkdir(folder, 0o700)
    with open(os.path.join(folder, "config"), "wb") as stream:
        stream.write(context.read_bytes(kubeconfig) or b"")


def _as_arguments(path, selector):
    # type: (str, str | None) -> list[str]
    """Turn a path into arguments for `oc get`, because the clients of 3.2 and 3.3 know resources only by name."""
    namespace = re.search(r"/namespaces/([^/]+)/", path)
    arguments = [path.rpartition("/")[2], "--namespace=" + namespace.group(1) if namespace else "--all-namespaces"]
    return arguments + (["--selector=" + selector] if selector else [])
