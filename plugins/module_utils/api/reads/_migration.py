# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds the objects that storage migration cannot write back, without writing any.

`oc adm migrate storage` has no usable dry run. Without --confirm, its early releases send nothing that the server could
refuse, and its later releases write anyway.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

from ...host._files import dig
from ...host._probe import ProbeError
from .. import _admission as admission
from .._limit_ranges import LimitRange
from .._objects import full_name, is_ending, lingers, objects_in, openshift_objects, where_served
from .._pod_pass import each_pod
from .._resources import Resource, migrated_resources
from .._schemas import violates
from .._webhooks import update_webhooks
from ._refusals import Refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401

    from .._admission import Refuses  # noqa: F401
    from .._oc import Client  # noqa: F401
    from .._webhooks import Webhook  # noqa: F401
    from ._refusals import Refused  # noqa: F401

_PODS = Resource("", "v1", "pods", "Pod", True, "/api/v1/pods")
_POD_PLUGINS = {
    "always_pull_images": admission.always_pull_images,
    "anti_affinity_topology": admission.anti_affinity_topology,
    "pod_node_selector": admission.pod_node_selector,
    "pod_toleration_restriction": admission.pod_toleration_restriction,
}
_WEBHOOK_KINDS = {"mutating_webhooks": "Mutating", "validating_webhooks": "Validating"}
_MOST_WEBHOOKS_TO_TRY = 20
_MOST_SELECTOR_LENGTH = 60000  # The selector may become one argument of oc.
_QUOTAS_OF_SERVICES = ("count/services", "services", "services.loadbalancers", "services.nodeports")
_SERVICE_ACCOUNT = "system:serviceaccount:"
_REDIRECT = "serviceaccounts.openshift.io/oauth-redirect"
_OUT_OF_SYNC = re.compile(r"(?m)^(?:E\d+ \S+ )?error: +(?:-n (\S+) +)?(\w+)/(\S+): ")


def unmigratable_objects(client, request):
    # type: (Client, dict[str, Any]) -> dict[str, Refused]
    """Run the request's "searches". Its "admission" has the masters' settings, as the probe of that name gives them."""
    migration = _Migration(client, request["searches"], request["admission"])
    migration.try_pods()
    for name in request["searches"]:
        if name in _SEARCHES:
            _SEARCHES[name](migration, name)
    return dict((name, found.as_data()) for name, found in migration.found.items())


def unsynced_authorization(client, _argument):
    # type: (Client, bool) -> Refused
    """The roles and bindings that 3.6's `oc adm migrate authorization` reports. That command changes nothing."""
    found = Refusals()
    try:
        output = client.within(0.8).output(["adm", "migrate", "authorization"])
    except ProbeError as error:
        if error.kind != "timeout":
            raise
        found.complete = False
    else:
        for namespace, collection, name in _OUT_OF_SYNC.findall(output.stdout):
            found.add("/".join(filter(None, [namespace, collection, name])))
        found.complete = "summary" in output.stdout
    return found.as_data()


class _Migration:
    """Each search first reads the few objects that refuse others, and then only the objects that those concern."""

    def __init__(self, client, searches, settings):
        # type: (Client, list[str], dict[str, Any]) -> None
        self.found = dict((name, Refusals()) for name in searches)
        self._client = client
        self._settings = settings
        self._namespaces = dict((item["metadata"]["name"], item) for item in client.items("/api/v1/namespaces"))
        self._resources = []  # type: list[Resource]
        self._limit_ranges = collections.defaultdict(list)  # type: dict[str, list[tuple[str, LimitRange]]]
        for item in client.items("/api/v1/limitranges") if "limit_ranges" in searches else ():
            limit_range = ("LimitRange " + full_name(item), LimitRange(item))
            self._limit_ranges[item["metadata"]["namespace"]].append(limit_range)
        self._dead_webhooks = dict((name, self._dead(name)) for name in searches if name in _WEBHOOK_KINDS)

    def try_pods(self):
        # type: () -> None
        tests = dict((name, list(self._tests_of_pods(item))) for name, item in self._namespaces.items())
        concerned = None if "orphans" in self.found else set(name for name in tests if tests[name])
        orphans = []
        for pod in each_pod(self._client, concerned):
            if pod["metadata"]["namespace"] not in tests:
                orphans.append(("Pod", pod["metadata"]["namespace"], pod["metadata"]["name"]))
            for search, cause, refuses in tests.get(pod["metadata"]["namespace"], ()):
                if refuses(pod):
                    self._note(search, "Pod", pod, cause)
        self._note_orphans(orphans)

    def claims(self, search):
        # type: (str) -> None
        ranges = self._limit_ranges
        concerned = set(name for name in ranges if any(each.covers_claims for _cause, each in ranges[name]))
        for claim in objects_in(self._client, "persistentvolumeclaims", concerned.intersection(self._namespaces)):
            for cause, each in ranges[claim["metadata"]["namespace"]]:
                if each.refuses_claim(claim):
                    self._note(search, "PersistentVolumeClaim", claim, cause)

    def external_ips(self, search):
        # type: (str) -> None
        if self._settings["external_ip_networks"] != ["0.0.0.0/0"]:  # The installer's default allows all.
            for service in self._client.items("/api/v1/services"):
                if admission.has_forbidden_external_ip(service, self._settings):
                    self._note(search, "Service", service)

    def ports_twice(self, search):
        # type: (str) -> None
        for service in self._client.items("/api/v1/services"):
            ports = [(port.get("protocol", "TCP"), port.get("port")) for port in dig(service, "spec", "ports") or []]
            if len(set(ports)) < len(ports):
                self._note(search, "Service", service)

    def uncounted_quotas(self, search):
        # type: (str) -> None
        """Find the Services under a quota whose usage is incomplete.

        Quota admission refuses their updates until the usage is counted, and checks the updates of no other kind.
        """
        causes = {}
        for quota in self._client.items("/api/v1/resourcequotas"):
            if _is_uncounted(quota.get("spec"), quota.get("status")):
                causes[quota["metadata"]["namespace"]] = "ResourceQuota " + full_name(quota)
        for quota in openshift_objects(self._client, "quota", "clusterresourcequotas"):
            if _is_uncounted(dig(quota, "spec", "quota"), dig(quota, "status", "total")):
                for each in dig(quota, "status", "namespaces") or ():
                    causes[each["namespace"]] = "ClusterResourceQuota " + full_name(quota)
        for service in objects_in(self._client, "services", set(causes)):
            self._note(search, "Service", service, causes[service["metadata"]["namespace"]])

    def schemas(self, search):
        # type: (str) -> None
        for item in where_served(self._client, "/apis/apiextensions.k8s.io/v1beta1/customresourcedefinitions"):
            spec, schema = item["spec"], dig(item, "spec", "validation", "openAPIV3Schema")
            path = "/apis/%s/%s/%s" % (spec["group"], spec["version"], spec["names"]["plural"])
            for each in where_served(self._client, path) if schema else ():
                if violates(each, schema):
                    self._note(search, spec["names"]["kind"], each, "CustomResourceDefinition " + full_name(item))

    def webhooks(self, search):
        # type: (str) -> None
        dead = self._dead_webhooks[search]
        for resource in self._other_resources() if dead else ():
            covering = [webhook for webhook in dead if webhook.covers(resource)]
            for item in where_served(self._client, resource.path) if covering else ():
                namespace = item if resource.kind == "Namespace" else self._namespace_of(item)
                for webhook in covering:
                    if namespace is None or webhook.selects(namespace):
                        self._note(search, resource.kind, item, webhook.configuration)

    def orphans(self, search):
        # type: (str) -> None
        """Find the objects whose namespace is gone.

        A field selector excludes the existing namespaces, so a healthy cluster sends nothing.
        """
        terms = ",".join("metadata.namespace!=" + name for name in sorted(self._namespaces)) + ","
        elsewhere = terms[:_MOST_SELECTOR_LENGTH].rpartition(",")[0]
        client, candidates = self._client.within(0.6), []
        try:
            for resource in (each for each in self._other_resources() if each.is_namespaced):
                for metadata in (item["metadata"] for item in _narrowed(client, resource.path, elsewhere)):
                    if metadata["namespace"] not in self._namespaces:
                        candidates.append((resource.kind, metadata["namespace"], metadata["name"]))
        except ProbeError as error:
            if error.kind != "timeout":
                raise
            self.found[search].complete = False
        self._note_orphans(candidates)

    def orphans_of_3_5(self, search):
        # type: (str) -> None
        group, collection = _ORPHANS_OF_3_5[search]
        for item in openshift_objects(self._client, group, collection):
            if item["metadata"]["namespace"] not in self._namespaces:
                self.found[search].add(full_name(item))

    def clientless_authorizations(self, search):
        # type: (str) -> None
        """Find the authorizations whose OAuth client is gone.

        A service account is a client only while it has a redirect.
        """
        clients = set(full_name(item) for item in openshift_objects(self._client, "oauth", "oauthclients"))
        clients.update(
            _SERVICE_ACCOUNT + full_name(account).replace("/", ":")
            for account in self._client.items("/api/v1/serviceaccounts")
            if any(key.startswith(_REDIRECT) for key in account["metadata"].get("annotations") or {})
        )
        for item in openshift_objects(self._client, "oauth", "oauthclientauthorizations"):
            if item.get("clientName") not in clients:
                self.found[search].add(full_name(item))

    def _tests_of_pods(self, namespace):
        # type: (dict[str, Any]) -> Iterator[tuple[str, str, Refuses]]
        for cause, limit_range in self._limit_ranges.get(namespace["metadata"]["name"], ()):
            if limit_range.covers_pods:
                yield "limit_ranges", cause, limit_range.refuses_pod
        for search in set(_POD_PLUGINS).intersection(self.found):
            refuses = _POD_PLUGINS[search](namespace, self._settings)
            if refuses:
                yield search, "", refuses
        for search, dead in self._dead_webhooks.items():
            for webhook in dead:
                if webhook.covers(_PODS) and webhook.selects(namespace):
                    yield search, webhook.configuration, lambda pod: True

    def _dead(self, search):
        # type: (str) -> list[Webhook]
        """Return the webhooks that do not answer.

        The verdict of any other webhook is unknown, so it marks the search as incomplete.
        """
        webhooks = list(update_webhooks(self._client, _WEBHOOK_KINDS[search]))
        tried = [webhook for webhook in webhooks if webhook.fails_closed][:_MOST_WEBHOOKS_TO_TRY]
        dead = [webhook for webhook in tried if webhook.is_dead(self._client, self._settings["has_proxy"])]
        self.found[search].complete = len(dead) == len(webhooks)
        return dead

    def _note(self, search, kind, item, cause=""):
        # type: (str, str, dict[str, Any], str) -> None
        """Record a refused object.

        The search for orphans covers one whose namespace is gone. One that is being deleted counts only if it lingers.
        """
        namespace = item["metadata"].get("namespace")
        if namespace and namespace not in self._namespaces:
            return
        if is_ending(item):
            if not lingers(item, self._client.context.now()):
                return
            search = "limit_ranges_while_ending" if search == "limit_ranges" else search
        if search in self.found:
            self.found[search].add(_item(kind, namespace, item["metadata"]["name"]), cause)

    def _note_orphans(self, candidates):
        # type: (list[tuple[str, str, str]]) -> None
        """Record the orphans. The namespaces are listed again, to leave out a project that was created meanwhile."""
        gone = set(name for name in set(each[1] for each in candidates) if not self._has_namespace(name))
        for kind, namespace, name in candidates:
            if namespace in gone:
                self.found["orphans"].add(_item(kind, namespace, name), "the namespace " + namespace)

    def _has_namespace(self, name):
        # type: (str) -> bool
        found = self._client.items("/api/v1/namespaces", fields="metadata.name=" + name)
        return any(item["metadata"]["name"] == name for item in found)

    def _namespace_of(self, item):
        # type: (dict[str, Any]) -> dict[str, Any] | None
        return self._namespaces.get(item["metadata"].get("namespace"))

    def _other_resources(self):
        # type: () -> list[Resource]
        """Return the migrated resources other than pods, which are already read."""
        self._resources = self._resources or [each for each in migrated_resources(self._client) if each != _PODS]
        return self._resources


def _narrowed(client, path, fields):
    # type: (Client, str, str) -> Iterator[dict[str, Any]]
    """List the objects that match the field selector, or all objects if the kind does not support it."""
    try:
        for item in client.items(path, fields=fields):
            yield item
    except ProbeError as error:
        if error.kind == "timeout":
            raise
        for item in where_served(client, path):
            yield item


def _is_uncounted(spec, status):
    # type: (Any, Any) -> bool
    hard, used = (set(dig(status, part) or ()) for part in ("hard", "used"))
    return bool(hard.intersection(_QUOTAS_OF_SERVICES) and hard - used) and not dig(spec, "scopes")


def _item(kind, namespace, name):
    # type: (str, str | None, str) -> str
    """Return an item such as shop/pod/web-1: the namespace, and then the object as oc names it."""
    return "/".join(filter(None, [namespace, kind.lower(), name]))


_ORPHANS_OF_3_5 = {
    "orphaned_egress_policies": ("network", "egressnetworkpolicies"),
    "orphaned_restrictions": ("authorization", "rolebindingrestrictions"),
}
_SEARCHES = {
    "clientless_authorizations": _Migration.clientless_authorizations,
    "external_ips": _Migration.external_ips,
    "limit_ranges": _Migration.claims,
    "mutating_webhooks": _Migration.webhooks,
    "orphaned_egress_policies": _Migration.orphans_of_3_5,
    "orphaned_restrictions": _Migration.orphans_of_3_5,
    "orphans": _Migration.orphans,
    "schemas": _Migration.schemas,
    "services_with_a_port_twice": _Migration.ports_twice,
    "uncounted_quotas": _Migration.uncounted_quotas,
    "validating_webhooks": _Migration.webhooks,
}  # type: dict[str, Callable[[_Migration, str], None]]
