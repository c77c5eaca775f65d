from plugins.module_utils.probes import _node_config
from tests.simulation.probes.master_config import documents_of


def answer(cluster, host, request):
    with documents_of(host, _node_config):
        return _node_config.probe(request, None)
