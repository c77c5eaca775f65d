import gc
import os
from contextlib import ExitStack

import pytest

from tests.lab.live import running
from tests.lab.paths import COLLECTIONS

# Started late, these would keep one core busy after the other has finished.
_LONGEST_FIRST = ("tests/integration/test_sanity.py", "tests/molecule/", "tests/integration/", "")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    # Otherwise pytest-ansible builds a collection tree of its own, inside the checkout.
    os.environ["ANSIBLE_COLLECTIONS_PATH"] = str(COLLECTIONS)
    config.option.ansible_unit_inject_only = True
    gc.set_threshold(50000)  # Each full collection walks thousands of collected tests.


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [item.nodeid.startswith(start) for start in _LONGEST_FIRST].index(True))


@pytest.fixture
def boot():
    """boot(cluster) returns the running cluster, which is shut down after the test."""
    with ExitStack() as clusters:
        yield lambda cluster: clusters.enter_context(running(cluster))
