def answer(cluster, host, request):
    return {
        "memory_bytes": host.memory_gb * 2**30,
        "disks": {path: {"free_bytes": host.disk_gb * 2**30, "remote_mounts": False} for path in request["paths"]},
        "kernel": "3.10.0-957.27.2.el7.x86_64",
        "os_version": "7.6",
    }
