"""A host's version, where its past has left image tags that nothing runs."""

import pytest

from plugins.plugin_utils.model._running_version import running_version, tags_in_use
from tests.lab.healthy import healthy
from tests.simulation.verdict import judged, problems


@pytest.mark.parametrize(
    ("rpms", "tags", "master", "version"),
    [
        ({"origin": "3.7.2"}, {"origin-node": "v3.6.1"}, False, "3.7.2"),
        ({"origin": "3.7.2"}, {"origin-node": "v3.9.0"}, False, "3.7.2"),
        ({"origin": "3.7.2"}, {"origin-master-api": "v3.6.1", "origin-node": "v3.6.1"}, True, "3.7.2"),
        ({}, {"origin-node": "v3.6.1-2"}, False, "3.6.1"),
        ({"origin-node": "3.7.2"}, {"origin-node": "v3.6.1"}, False, "3.7.2"),
        ({}, {"origin-master": "v3.7.2", "origin-node": "v3.6.1"}, True, "3.7.2"),
        ({}, {"origin-master": "v3.6.1", "origin-master-api": "v3.7.2", "origin-node": "v3.6.1"}, True, "3.7.2"),
        ({}, {"origin-master-api": "v3.9.0", "apiserver-pod": "v3.10"}, True, "3.10"),
        ({}, {"origin-master-api": "v3.9.0", "apiserver-pod": "latest", "origin-node": "v3.10.0"}, True, "3.10.0"),
        ({"origin": "3.11.0"}, {"apiserver-pod": "v3.11"}, True, "3.11.0"),
        ({"origin": "3.11.0"}, {"apiserver-pod": "v3.10"}, True, "3.10"),
    ],
)
def test_the_version_is_that_of_what_runs(rpms, tags, master, version):
    assert running_version(rpms, tags, "origin", master) == version


def test_a_host_on_rpms_runs_no_image_but_its_static_pods():
    tags = {"origin-node": "v3.6.1", "origin-master-api": "v3.9.0", "apiserver-pod": "v3.10"}
    assert tags_in_use({"origin": "3.10.0"}, tags, "origin") == {"apiserver-pod": "v3.10"}


def test_the_tag_that_the_first_installation_wrote_blocks_nothing():
    cluster = healthy("3.7", "3.9")
    for host in cluster.hosts:
        host.files["/etc/sysconfig/atomic-openshift-node"] += "IMAGE_VERSION=v3.6.173\n"
    assert problems(judged(cluster, installer_version="3.9.103")) == set()
