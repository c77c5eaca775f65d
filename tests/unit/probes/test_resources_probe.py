from types import SimpleNamespace

import pytest

from plugins.module_utils.probes import _docker_storage, _resources
from tests.lab import recorded


def test_disks_below_a_path_are_added_and_remote_ones_are_never_touched():
    free = {"/var": 4, "/var/lib/etcd": 20}
    context = SimpleNamespace(free_bytes=free.__getitem__)
    mounts = {
        "/": "/dev/sda1",
        "/var/lib/etcd": "/dev/sdb",
        "/var/pv": "nfs:/pv",
        "/var/secret": "tmpfs",
        "/variant": "/dev/sdc",
    }
    assert _resources._space(context, "/var", mounts) == {"free_bytes": 24, "remote_mounts": True}


@pytest.mark.parametrize(
    ("info", "loopback", "used"),
    [(recorded.THIN_POOL, False, {"data": 95, "metadata": 1}), (recorded.LOOPBACK, True, {"data": 10, "metadata": 1})],
)
def test_docker_info_is_read(info, loopback, used):
    storage = _docker_storage.probe({}, SimpleNamespace(docker=lambda *arguments: info))
    assert storage == {"driver": "devicemapper", "loopback": loopback, "lacks_d_type": False, "used_percent": used}
