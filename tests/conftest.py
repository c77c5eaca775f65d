import os
from contextlib import ExitStack

import pytest

from tests.lab.live import running
from tests.lab.paths import COLLECTIONS


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    # Otherwise pytest-ansible builds a collection tree of its own, inside the checkout.
    os.environ["ANSIBLE_COLLECTIONS_PATH"] = str(COLLECTIONS)
    config.option.ansible_unit_inject_only = True


@pytest.fixture
def boot():
    """boot(cluster) returns the running cluster, which is shut down after the test."""
    with ExitStack() as clusters:
        yield lambda cluster: clusters.enter_context(running(cluster))
