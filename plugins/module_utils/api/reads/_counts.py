# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How many objects of a kind there are, for the custom checks."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._probe import or_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...host._types import Failure  # noqa: F401
    from .._oc import Client  # noqa: F401


def object_counts(client, queries):
    # type: (Client, list[str]) -> dict[str, int | Failure]
    """Count the objects of each query. A query is a kind, a namespace and a label selector, joined by "|"."""
    return dict((query, or_error(_count, client, query)) for query in queries)


def _count(client, query):
    # type: (Client, str) -> int
    kind, namespace, selector = query.split("|", 2)
    arguments = ["get", kind, "--output=name", "--namespace=" + namespace if namespace else "--all-namespaces"]
    return len(client.text(arguments + ["--selector=" + selector] * bool(selector)).split())
