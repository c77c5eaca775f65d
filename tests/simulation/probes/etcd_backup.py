from plugins.module_utils.config import _master_files
from plugins.module_utils.probes import _etcd_backup
from tests.lab import selinux
from tests.lab.machine import runs_etcd
from tests.simulation.probes.master_config import documents_of

# etcd allocates its log in files of this size.
DATA_BYTES = 128 * 10**6


def answer(cluster, host, request):
    with documents_of(host, _master_files):
        folder = _etcd_backup.data_folder(request)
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
