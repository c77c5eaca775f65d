import posixpath
from unittest.mock import patch

from plugins.module_utils.config import _master_files, _pod_files
from plugins.module_utils.host import _files
from plugins.module_utils.probes import _master_config
from tests.lab.contents import Kubeconfig, Symlink
from tests.simulation.files import entry_of


def answer(cluster, host, request):
    with documents_of(host, _master_files), paths_of(host, _pod_files):
        return _master_config.probe(request, None)


def documents_of(host, module):
    """Hand a probe the lab's documents as they are. Writing and parsing YAML would be most of a unit test's time."""

    def read_yaml(path):
        entry = entry_of(host, path)
        if isinstance(entry, Kubeconfig):
            return entry.document()
        return entry if isinstance(entry, dict) else _files.read_yaml(path)

    return patch.object(module, "read_yaml", read_yaml)


def paths_of(host, module):
    """Let a probe follow the lab host's links, and see what exists there."""
    folders = {path.rsplit("/", up)[0] for path, entry in host.files.items() if entry is not None for up in (1, 2, 3)}

    def real_path(path):
        real = "/"
        for name in path.split("/"):
            real = posixpath.join(real, name) if name else real
            link = host.files.get(real)
            if isinstance(link, Symlink):
                target = posixpath.normpath(posixpath.join(posixpath.dirname(real), link.target))
                real = real_path(target) or target
        return real if host.files.get(real) is not None or real in folders else None

    return patch.object(module, "real_path", real_path)
