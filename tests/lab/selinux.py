"""SELinux labels. The lab enforces none, and keeps them where stat and chcon look."""

from dataclasses import dataclass

from tests.lab.contents import Directory

ETCD_DATA = "/var/lib/etcd"


@dataclass
class Labelled(Directory):
    type: str | None = None  # None: as on a host where SELinux has always been off.


def labels(host):
    """etcd's data folder with its label, unless a case gave it one. docker relabels what it mounts with :z."""
    folder = host.files.get(ETCD_DATA)
    if type(folder) is not Directory:
        return {}
    in_container = "/etc/systemd/system/etcd_container.service" in host.files
    return {ETCD_DATA: Labelled(folder.mode, folder.owner, "svirt_sandbox_file_t" if in_container else "var_lib_t")}
