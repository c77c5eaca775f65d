"""Faults of the inventory's variables, and of the images that they name, are mended by the patch."""

import pytest

from tests.integration.repairing import Operator
from tests.lab import inventory_faults


@pytest.mark.parametrize("case", inventory_faults.BEFORE_AN_UPGRADE, ids=lambda case: case.__name__)
def test_the_repair_mends_the_cluster(boot, case):
    case = case()
    Operator(boot(case.cluster), case).mend()
