import pytest

from tests.simulation import declarations


@pytest.fixture(autouse=True)
def undeclared_reads(monkeypatch):
    complaints = declarations.enforce(monkeypatch)
    yield complaints
    if complaints:
        pytest.fail("\n".join(sorted(set(complaints))), pytrace=False)
