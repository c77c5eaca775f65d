from plugins.module_utils.probes import _registry
from tests.simulation.registries import registries_of


def answer(cluster, host, request):
    with registries_of(cluster, host) as context:
        return _registry.probe(request, context)
