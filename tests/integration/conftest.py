import subprocess
import sys
import tarfile
from contextlib import ExitStack

import pytest
from pytest_ansible.host_manager.utils import get_host_manager

from tests.lab.paths import CHECKOUT


@pytest.fixture
def ansible_hosts():
    """ansible_hosts(live) returns pytest-ansible's view of a running cluster, indexed by host pattern."""
    with ExitStack() as stack:

        def attach(live):
            stack.enter_context(live.as_controller())
            return get_host_manager(inventory=str(live.inventory), connection="ssh")

        yield attach


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("an odd place")
    subprocess.run([sys.executable, CHECKOUT / "packaging/build_classic.py", folder], check=True)
    (archive,) = folder.glob("*classic*.tar.gz")
    with tarfile.open(archive) as content:
        content.extractall(folder, filter="data")
    unpacked = archive.with_name(archive.name.removesuffix(".tar.gz"))
    # Ansible splits the argument of an import at spaces, so imports go through a plain path.
    link = tmp_path_factory.mktemp("classic") / "preflight"
    link.symlink_to(unpacked)
    return link
