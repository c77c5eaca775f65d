"""The real probe's reads, against a client that answers from the cluster's description."""

from plugins.module_utils import _api
from plugins.module_utils._probe import ProbeError, attempt


def answer(cluster, host, request):
    if cluster.api_down or host.api_down:
        raise ProbeError("unreachable", "The connection to the server was refused")
    client = _Client(cluster)
    return {"nodes": _api._nodes(client)} | {
        name: attempt(_api._READS[name], client, argument) for name, argument in request.items()
    }


class _Client:
    def __init__(self, cluster):
        self._objects = [host.node.manifest() for host in cluster.hosts if host.node] + cluster.api_objects

    def items(self, path, selector=None):
        wanted = dict(term.split("=") for term in selector.split(",")) if selector else {}
        return [
            item
            for item in sorted(self._objects, key=lambda item: item["metadata"]["name"])
            if _is_in(item, path) and wanted.items() <= item["metadata"].get("labels", {}).items()
        ]


def _is_in(item, path):
    in_namespace = "/namespaces/" not in path or f"/namespaces/{item['metadata'].get('namespace')}/" in path
    return in_namespace and path.endswith(f"/{item['kind'].lower()}s")
