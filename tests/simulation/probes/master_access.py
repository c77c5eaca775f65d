from plugins.module_utils.host._probe import or_error
from plugins.module_utils.probes._master_access import DEFAULT_KUBECONFIG
from tests.lab.addresses import API_PORT
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.machine import runs_etcd
from tests.simulation.probes.api import log_in, serves_api


def answer(cluster, host, request):
    def access(path):
        return or_error(log_in, cluster, host, path) or True

    ports = [22, *([2379, 2380] if runs_etcd(host) else []), *([API_PORT] if serves_api(cluster, host) else [])]
    default = {"default": access(DEFAULT_KUBECONFIG)} if request["default"] else {}
    return {"admin": access(ADMIN_KUBECONFIG), "listening": ports} | default
