from unittest.mock import patch

from plugins.module_utils.probes import _etcd_backup
from tests.lab.machine import runs_etcd

# etcd allocates its log in files of this size.
DATA_BYTES = 128 * 10**6


def answer(cluster, host, request):
    """What a running etcd writes is not among the host's files."""
    with patch.object(_etcd_backup, "_bytes_in", lambda folder: DATA_BYTES):
        data = _etcd_backup.probe(request, None)
    return data | {"has_v3_store": data["has_v3_store"] or runs_etcd(host)}
