from plugins.module_utils.probes import _certificates
from tests.simulation.probes.master_config import documents_of


def answer(cluster, host, request):
    with documents_of(host, _certificates):
        return _certificates.probe(request, None)
