from unittest.mock import patch

from plugins.module_utils.probes import _resources


def answer(cluster, host, request):
    tables = {"/proc/mounts": [], "/proc/meminfo": [f"MemTotal: {host.memory_gb * 2**20} kB"]}
    with patch.object(_resources, "_lines", tables.get):
        return _resources.probe(request, None)
