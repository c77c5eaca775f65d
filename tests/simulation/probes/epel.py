import os
from unittest.mock import patch

from plugins.module_utils.host._probe import Context
from plugins.module_utils.probes import _epel
from tests.simulation.registries import network_of


def answer(cluster, host, request):
    with patch.object(_epel, "get", network_of(cluster, host)), patch.dict(os.environ, clear=True):
        return _epel.probe(request, Context("", float("inf"), cluster.vars | host.vars))
