# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The admission webhooks that must approve updates, and whether anything answers for them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._files import dig
from ..host._probe import ProbeError
from ._objects import selects, where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401
    from ._resources import Resource  # noqa: F401

_GROUP = "admissionregistration.k8s.io"
_SECONDS_TO_CONNECT = 3


class Webhook:
    def __init__(self, configuration, webhook):
        # type: (str, dict[str, Any]) -> None
        self.configuration = configuration
        self.rules = [rule for rule in webhook.get("rules") or [] if _has(rule, "operations", "UPDATE")]
        self.fails_closed = webhook.get("failurePolicy") == "Fail"
        self._service = dig(webhook, "clientConfig", "service")
        self._url = dig(webhook, "clientConfig", "url")
        self._selector = webhook.get("namespaceSelector") or {}

    def covers(self, resource):
        # type: (Resource) -> bool
        names = {"*", "*/*", resource.name, resource.name + "/*"}
        return resource.group != _GROUP and any(
            _has(rule, "apiGroups", resource.group)
            and _has(rule, "apiVersions", resource.version)
            and names.intersection(rule.get("resources") or ())
            for rule in self.rules
        )

    def selects(self, namespace):
        # type: (dict[str, Any]) -> bool
        return selects(self._selector, dig(namespace, "metadata", "labels") or {})

    def is_dead(self, client, has_proxy):
        # type: (Client, bool) -> bool
        """Whether the webhook's Service has no ready pod, or nothing listens at its URL.

        A master with a proxy may reach URLs that the probe cannot.
        """
        if self._service:
            return not any(
                subset.get("addresses")
                for item in client.items("/api/v1/namespaces/%s/endpoints" % self._service["namespace"])
                if item["metadata"]["name"] == self._service["name"]
                for subset in item.get("subsets") or []
            )
        if has_proxy:
            return False
        try:
            # The system's CAs seldom trust a webhook, so this request usually ends at the TLS handshake.
            client.context.get(self._url, _SECONDS_TO_CONNECT, client.context.new_tls())
        except ProbeError as error:
            return error.kind != "tls"
        return False


def update_webhooks(client, kind):
    # type: (Client, str) -> Iterator[Webhook]
    """The webhooks for updates, of the kind Mutating or Validating."""
    for item in where_served(client, "/apis/%s/v1beta1/%swebhookconfigurations" % (_GROUP, kind.lower())):
        for entry in item.get("webhooks") or []:
            webhook = Webhook("%sWebhookConfiguration %s" % (kind, item["metadata"]["name"]), entry)
            if webhook.rules:
                yield webhook


def _has(rule, part, value):
    # type: (dict[str, Any], str, str) -> bool
    return bool({"*", value}.intersection(rule.get(part) or ()))
