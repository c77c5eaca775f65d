from types import SimpleNamespace
from unittest.mock import patch

from plugins.module_utils.host._probe import Context
from plugins.module_utils.probes import _master_access
from tests.lab.addresses import API_PORT
from tests.lab.machine import runs_etcd
from tests.simulation.files import entry_of
from tests.simulation.probes.api import log_in, serves_api


def answer(cluster, host, request):
    def client(context, kubeconfig):
        def in_context(arguments):
            before = entry_of(host, kubeconfig).before
            assert arguments[-1] == "--context=" + before.document()["current-context"]
            log_in(cluster, SimpleNamespace(files={kubeconfig: before}), kubeconfig)

        return SimpleNamespace(get=lambda *what: log_in(cluster, host, kubeconfig), text=in_context)

    ports = [22, *([2379, 2380] if runs_etcd(host) else []), *([API_PORT] if serves_api(cluster, host) else [])]
    with patch.multiple(_master_access, Client=client, _listening_ports=lambda: ports):
        return _master_access.probe(request, Context("", float("inf"), {}))
