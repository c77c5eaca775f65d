"""Healthy clusters, by the openshift-ansible build that is about to upgrade them."""

from tests.lab.healthy import healthy

_SOURCES = {"3.2": "3.2", "3.9": "3.7"}  # The lab has no 3.1, and 3.8 is passed through.


def cluster_for(build, **description):
    minor = int(build.split(".")[1])
    return healthy(_SOURCES.get(f"3.{minor}", f"3.{minor - 1}"), f"3.{minor}", **description)
