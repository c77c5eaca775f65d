# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the LimitRanger admission plugin refuses a stored pod or claim that is written back unchanged."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._files import dig
from ._pods import containers, quantity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    Amounts = dict[str, int]


class LimitRange:
    def __init__(self, item):
        # type: (dict[str, Any]) -> None
        self._limits = {}  # type: dict[str, list[dict[str, Amounts]]]
        for limit in dig(item, "spec", "limits") or []:
            parts = ("min", "max", "maxLimitRequestRatio", "default", "defaultRequest")
            self._limits.setdefault(limit["type"], []).append(dict((part, _amounts(limit.get(part))) for part in parts))
        self.covers_pods = "Container" in self._limits or "Pod" in self._limits
        self.covers_claims = "PersistentVolumeClaim" in self._limits

    def refuses_pod(self, pod):
        # type: (dict[str, Any]) -> bool
        """Whether the pod is outside the limits or lacks a default.

        The plugin would add the missing default, but a pod's resources may not change.
        """
        resources = [_resources(each) for each in containers(pod)]
        for limit in self._limits.get("Container", ()):
            for requests, limits in resources:
                is_complete = set(limit["defaultRequest"]) <= set(requests) and set(limit["default"]) <= set(limits)
                if not (is_complete and _is_within(limit, requests, limits)):
                    return True
        main = len(pod["spec"]["containers"])
        return not all(
            _is_within(limit, *[_of_pod(amounts[:main], amounts[main:]) for amounts in zip(*resources)])
            for limit in self._limits.get("Pod", ())
        )

    def refuses_claim(self, claim):
        # type: (dict[str, Any]) -> bool
        requests = _resources(claim["spec"])[0]
        limits = self._limits.get("PersistentVolumeClaim", ())
        return not all(_is_within(dict(limit, maxLimitRequestRatio={}), requests, requests) for limit in limits)


def _amounts(texts):
    # type: (dict[str, Any] | None) -> Amounts
    """Return the amounts in thousandths, as the plugin compares them."""
    return dict((name, int(round(quantity(text) * 1000))) for name, text in (texts or {}).items())


def _resources(holder):
    # type: (dict[str, Any]) -> tuple[Amounts, Amounts]
    resources = holder.get("resources") or {}
    return _amounts(resources.get("requests")), _amounts(resources.get("limits"))


def _of_pod(main, initial):
    # type: (tuple[Amounts, ...], tuple[Amounts, ...]) -> Amounts
    """Return the pod's total of each resource.

    A sum counts only if every container has that resource, and an init container counts only if it needs more.
    """
    total = dict((name, sum(each[name] for each in main)) for name in main[0] if all(name in each for each in main))
    for each in initial:
        total.update([(name, max(amount, total.get(name, 0))) for name, amount in each.items()])
    return total


def _is_within(limit, requests, limits):
    # type: (dict[str, Amounts], Amounts, Amounts) -> bool
    return (
        all(
            name in requests and min(requests[name], limits.get(name, low)) >= low for name, low in limit["min"].items()
        )
        and all(
            name in limits and max(limits[name], requests.get(name, 0)) <= top for name, top in limit["max"].items()
        )
        and all(
            requests.get(name) and limits.get(name) and limits[name] * 1000 <= ratio * requests[name]
            for name, ratio in limit["maxLimitRequestRatio"].items()
        )
    )
