"""The real probe's read of the ConfigMaps, against the simulated API."""

from plugins.module_utils.host._probe import or_error
from plugins.module_utils.probes._node_groups import read_groups
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.simulation.probes import api


def answer(cluster, host, request):
    return {"groups": or_error(_groups, cluster, host, request["names"])}


def _groups(cluster, host, names):
    api.log_in(cluster, host, ADMIN_KUBECONFIG)
    return read_groups(api.Client(cluster), names)
