from functools import cache
from unittest.mock import patch

import yaml

from plugins.module_utils.host._probe import or_error
from plugins.module_utils.probes import _node_groups
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.simulation.probes import api


def answer(cluster, host, request):
    with patch.object(yaml, "safe_load", _parsed):
        return {"groups": or_error(_groups, cluster, host, request["names"])}


def _groups(cluster, host, names):
    api.log_in(cluster, host, ADMIN_KUBECONFIG)
    return _node_groups.read_groups(api._Client(cluster), names)


@cache
def _parsed(text):
    """Most tests have the same ConfigMaps, and parsing them would be much of each one's time."""
    return yaml.load(text, Loader=yaml.CSafeLoader)
