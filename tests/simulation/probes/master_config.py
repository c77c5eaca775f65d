from unittest.mock import patch

from plugins.module_utils import _files, _master_config
from tests.lab.contents import Kubeconfig
from tests.simulation.files import entry_of


def answer(cluster, host, request):
    with documents_of(host, _master_config):
        return _master_config.probe(request, None)


def documents_of(host, module):
    """Hand a probe the lab's documents as they are. Writing and parsing YAML would be most of a unit test's time."""

    def read_yaml(path):
        entry = entry_of(host, path)
        if isinstance(entry, Kubeconfig):
            return entry.document()
        return entry if isinstance(entry, dict) else _files.read_yaml(path)

    return patch.object(module, "read_yaml", read_yaml)
