from plugins.module_utils import _etcd, _master_config
from tests.lab import selinux
from tests.lab.machine import runs_etcd
from tests.simulation.probes.master_config import documents_of

# etcd allocates its log in files of this size.
DATA_BYTES = 128 * 10**6


def answer(cluster, host, request):
    with documents_of(host, _master_config):
        folder = _etcd.data_folder(request)
    return {
        "folder": folder,
        "data_bytes": DATA_BYTES,
        "free_bytes": host.disk_gb * 2**30,
        "has_v3_store": runs_etcd(host) or f"{folder}/member/snap/db" in host.files,
        "has_etcdctl": "etcd" in host.rpms,
        "is_expected_folder": folder == request["expected"].rstrip("/"),
        "selinux_type": getattr((host.files | selinux.labels(host)).get(folder), "type", None),
        "selinux_permissive": False,
    }
