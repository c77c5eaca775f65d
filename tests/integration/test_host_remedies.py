"""The repair of a host's own files."""

import pytest

from tests.integration.repairing import Operator
from tests.lab import host_faults


@pytest.mark.parametrize("case", host_faults.BEFORE_AN_UPGRADE, ids=lambda case: case.__name__)
def test_the_repair_mends_the_hosts_files(boot, case):
    case = case()
    Operator(boot(case.cluster), case).mend()
