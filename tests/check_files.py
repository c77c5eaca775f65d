"""A check's test file also declares its conformance cases and its lab fault. Importing the file registers them."""

import importlib

from tests.lab.paths import CHECKOUT


def import_all():
    for path in sorted(CHECKOUT.glob("tests/unit/rules/**/test_*.py")):
        importlib.import_module(".".join(path.relative_to(CHECKOUT).with_suffix("").parts))
