from contextlib import ExitStack

import pytest
from pytest_ansible.host_manager.utils import get_host_manager


@pytest.fixture
def ansible_hosts():
    """ansible_hosts(live) returns pytest-ansible's view of a running cluster, indexed by host pattern."""
    with ExitStack() as stack:

        def attach(live):
            stack.enter_context(live.as_controller())
            return get_host_manager(inventory=str(live.inventory), connection="ssh")

        yield attach
