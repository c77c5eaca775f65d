import re
import runpy

import pytest

from plugins.plugin_utils.snapshot._settings import OPTIONS
from tests.lab.paths import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def test_the_reference_of_checks_is_current():
    reference = runpy.run_path(str(CHECKOUT / "packaging/checks_reference.py"))["reference"]
    assert (CHECKOUT / "docs/checks.md").read_text() == reference(), "Run: make docs"


def test_the_upstream_map_is_current():
    page = runpy.run_path(str(CHECKOUT / "packaging/upstream_map.py"))["page"]
    assert (CHECKOUT / "docs/upstream-map.md").read_text() == page(), "Run: make docs"


def test_the_wiring_guide_lists_every_variable():
    guide = (CHECKOUT / "docs/wiring.md").read_text()
    assert [option for option in OPTIONS if f"`preflight_{option}`" not in guide] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
