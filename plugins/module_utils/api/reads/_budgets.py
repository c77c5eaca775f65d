# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The disruption budgets that would stall a drain."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._files import dig
from ...host._types import TypedDict
from .._objects import where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from .._oc import Client  # noqa: F401

# Each costs a request. A cluster with more budgets that allow nothing is reported without their nodes.
_MOST_BUDGETS_TO_TRACE = 20
_SELECTOR_TERMS = {"In": "{0} in ({1})", "NotIn": "{0} notin ({1})", "Exists": "{0}", "DoesNotExist": "!{0}"}

Budget = TypedDict(
    "Budget", {"namespace": str, "name": str, "expected_pods": int, "healthy_pods": int, "nodes": "list[str] | None"}
)


def exhausted_budgets(client, _argument):
    # type: (Client, bool) -> list[Budget]
    """The disruption budgets that allow no eviction, and the nodes of their pods."""
    exhausted = [
        item
        for item in where_served(client, "/apis/policy/v1beta1/poddisruptionbudgets")
        if dig(item, "status", "expectedPods") and not dig(item, "status", "disruptionsAllowed") and _selector(item)
    ]
    return [
        {
            "namespace": item["metadata"]["namespace"],
            "name": item["metadata"]["name"],
            "expected_pods": item["status"]["expectedPods"],
            "healthy_pods": item["status"].get("currentHealthy", 0),
            "nodes": _nodes_under(client, item) if position < _MOST_BUDGETS_TO_TRACE else None,
        }
        for position, item in enumerate(exhausted)
    ]


def _selector(budget):
    # type: (dict[str, Any]) -> str
    terms = ["%s=%s" % pair for pair in sorted((dig(budget, "spec", "selector", "matchLabels") or {}).items())]
    for term in dig(budget, "spec", "selector", "matchExpressions") or []:
        terms.append(_SELECTOR_TERMS[term["operator"]].format(term["key"], ",".join(term.get("values") or [])))
    return ",".join(terms)


def _nodes_under(client, budget):
    # type: (Client, dict[str, Any]) -> list[str]
    pods = client.items("/api/v1/namespaces/%s/pods" % budget["metadata"]["namespace"], _selector(budget))
    return sorted(set(pod["spec"]["nodeName"] for pod in pods if _must_be_evicted(pod)))


def _must_be_evicted(pod):
    # type: (dict[str, Any]) -> bool
    owners = [owner.get("kind") for owner in dig(pod, "metadata", "ownerReferences") or []]
    finished = dig(pod, "status", "phase") in ("Succeeded", "Failed")
    return bool(dig(pod, "spec", "nodeName")) and not finished and "DaemonSet" not in owners
