from plugins.module_utils.probes import _docker_logins
from tests.simulation.probes.master_config import paths_of


def answer(cluster, host, request):
    with paths_of(host, _docker_logins):
        return _docker_logins.probe(request, None)
