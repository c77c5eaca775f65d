"""docs/upstream-map.md stays true to the catalogue."""

import re
from pathlib import Path

from plugins.plugin_utils._catalogue import CHECKS

PAGE = (Path(__file__).parents[3] / "docs" / "upstream-map.md").read_text()
NAMED = {name for name in re.findall(r"`([a-z_]+\.[a-z0-9_]+)`", PAGE) if not name.endswith((".yml", ".crt"))}


def test_every_check_on_the_page_exists():
    assert NAMED - {check.id for check in CHECKS} == set()


def test_every_inventory_and_packages_check_is_on_the_page():
    assert {check.id for check in CHECKS if check.id.startswith(("inventory.", "packages."))} - NAMED == set()


def test_the_page_lists_exactly_the_health_checks_that_waive():
    listed = set(re.findall(r"^\| `(\w+)` \| `([\w.]+)` \| yes \|$", PAGE, re.MULTILINE))
    assert listed == {(name, check.id) for check in CHECKS for name in check.waived_by}
