"""The paths that the installer was recorded to write."""

import pytest

from tests.lab.healthy import healthy
from tests.simulation.verdict import judged, result

CHECK = "host.writable_files"


@pytest.mark.parametrize(
    ("path", "status"), [("/etc/systemd/system/dnsmasq.service.d", "fail"), ("/etc/systemd/system/other.d", "pass")]
)
def test_a_file_in_the_place_of_a_folder_that_the_upgrade_writes_into(path, status):
    cluster = healthy("3.10", "3.11")
    cluster.host("node1").files[path] = "[Unit]\n"
    assert result(judged(cluster, checks=CHECK), CHECK, "node1")["status"] == status
