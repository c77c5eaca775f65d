"""Every case, and what the real playbooks did with each."""

import importlib
import json
import pkgutil
from functools import cache
from pathlib import Path

from tests import check_files
from tests.conformance.case import CASES

_HERE = Path(__file__).parent
OUTCOMES = _HERE / "outcomes"


@cache
def cases():
    """Those in cases/, which belong to no one check, and those in the checks' test files."""
    for module in pkgutil.iter_modules([str(_HERE / "cases")]):
        importlib.import_module(f"tests.conformance.cases.{module.name}")
    check_files.import_all()
    return sorted(CASES, key=lambda case: case.change.__module__)


def outcomes_of(build):
    path = OUTCOMES / f"{build}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def outcome_of(case):
    return outcomes_of(case.build).get(case.name)


def store(case, outcome):
    """One line for each case, so that a new recording gives a short diff."""
    outcomes = outcomes_of(case.build) | {case.name: outcome}
    lines = [f" {json.dumps(name)}: {json.dumps(outcomes[name])}" for name in sorted(outcomes)]
    (OUTCOMES / f"{case.build}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
