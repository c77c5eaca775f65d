from plugins.module_utils.probes import _local_images
from tests.simulation.registries import registries_of


def answer(cluster, host, request):
    with registries_of(cluster, host) as context:
        return _local_images.probe(request, context)
