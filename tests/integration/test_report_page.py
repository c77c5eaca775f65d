"""report.html in a real Chromium, opened from a file."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from plugins.plugin_utils.reports._html import render
from tests.unit.reports.samples import (
    AWKWARD_AS_SHOWN,
    COMMAND,
    awkward,
    every_status,
    large,
    partial,
    remedy,
    report_of,
    row,
)

NO_NETWORK = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
# Each element's colour, and the colour behind it.
COLOURS = """() => {
  const behind = (each) => {
    const colour = getComputedStyle(each).backgroundColor;
    return colour.startsWith("rgba") ? behind(each.parentElement) : colour;
  };
  return [...document.querySelectorAll("body *")].map((each) => [getComputedStyle(each).color, behind(each)]);
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH; `make lab` installs it."
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=NO_NETWORK) as it:
        yield it


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(offline=True)


@pytest.fixture
def show(tab, tmp_path):
    """show(report) opens its page. The test fails if the page logs anything, or asks for anything but itself."""
    path = tmp_path / "report.html"
    complaints, requests = [], set()
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error.message),
        "request": lambda request: requests.add(request.url.partition("#")[0]),
    }

    def open_page(report, width=1280, height=720):
        path.write_text(render(report), encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": height})
        tab.emulate_media(media="null", color_scheme="light")
        tab.goto(path.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (complaints, requests) == ([], {path.as_uri()})


def hosts(page):
    return page.locator("#grid tbody th").all_text_contents()


def columns(page):
    return page.locator("#grid thead th").all_text_contents()[1:]


def cells(page):
    return page.locator("#grid tbody tr").evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")


def pasted(page):
    page.get_by_label("Host", exact=True).press("Control+V")
    return page.get_by_label("Host", exact=True).input_value()


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_the_verdict_and_the_to_do_list_need_no_script(browser, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(render(every_status()), encoding="utf-8")
    with browser.new_page(offline=True, java_script_enabled=False) as page:
        page.goto(path.as_uri())

        expect(page.get_by_role("heading", level=1)).to_have_text("Blocked")
        expect(page.get_by_text(COMMAND)).to_be_visible()
        expect(page.get_by_text("This grid needs JavaScript")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)


def test_the_grid_gives_each_status_a_sign_of_its_own_with_the_worst_hosts_first(show):
    page = show(every_status())

    assert columns(page) == ["excluders.available", "host.disk", "etcd.healthy"]
    assert cells(page) == [
        ["The whole cluster", "", "", "?"],
        ["node1", "✕", "!", ""],
        ["node2", "✕", "–", ""],
        ["master1", "✓", "W", ""],
    ]


def test_filters_combine(show):
    page = show(every_status())

    page.get_by_label("Check", exact=True).select_option("host")
    assert (columns(page), hosts(page)) == (["host.disk"], ["node1", "master1", "node2"])
    page.get_by_label("Status").select_option("waived")
    assert hosts(page) == ["master1"]
    page.get_by_label("Host", exact=True).fill("node")
    expect(page.get_by_role("status")).to_have_text("No result matches. Only status waived, host node, check host.")
    page.get_by_role("button", name="Clear filters").click()
    assert len(hosts(page)) == 4


def test_a_link_filters_the_grid_and_back_undoes_it(show):
    same_fix = remedy("Free it.")
    results = [
        row("host.disk", f"n{each}", "fail", evidence={"found": str(each)}, remedy=same_fix) for each in range(8)
    ]
    page = show(report_of(results + [row("host.swap", "other")]))

    def state():
        return page.get_by_label("Check", exact=True).input_value(), columns(page), len(hosts(page))

    page.get_by_role("link", name="And 3 more").click()
    assert state() == ("host.disk", ["host.disk"], 8)
    page.go_back()
    assert state() == ("", ["host.disk", "host.swap"], 9)
    page.get_by_label("Check", exact=True).select_option("host.swap")
    page.goto("about:blank")
    page.go_back()
    assert state() == ("host.swap", ["host.swap"], 1)


def test_a_folded_cell_has_a_tick_only_if_all_of_it_is_known(show):
    page = show(partial())

    assert columns(page) == ["inventory: 20 checks", "host: 20 checks"]
    assert cells(page) == [["node2 not probed", "20/20", "–"], ["master1", "✓", "✓"], ["node1", "✓", "10/20"]]
    expect(page.get_by_role("gridcell", name="10 passed, 10 skipped: host")).to_be_visible()


def test_hosts_are_found_by_part_list_glob_or_range(show):
    page = show(report_of([row("host.disk", f"node{number}.lan") for number in range(1, 13)]))

    for typed, numbers in {" NODE2 ": [2], "node3, node4": [3, 4], "n*2.": [2, 12], "node[9:10].lan": [9, 10]}.items():
        page.get_by_label("Host", exact=True).fill(typed)
        assert hosts(page) == [f"node{number}.lan" for number in numbers]
    page.get_by_label("Host", exact=True).fill("node[(\\")
    assert hosts(page) == []


def test_a_cell_opens_its_own_evidence_and_a_host_all_of_its_results(show):
    page = show(every_status())
    dialog = page.get_by_role("dialog")

    page.get_by_role("gridcell", name="Failed: excluders.available, node1").click()
    expect(dialog.locator("dd")).to_contain_text(["3.9.1", "Install docker excluder", COMMAND, '"excluder*"'])
    page.get_by_role("button", name="Close").click()
    page.get_by_role("rowheader", name="master1").click()
    expect(dialog.locator("h3")).to_have_text(["/var has 2 GB free.", "It is fine."])
    expect(dialog).to_contain_text("CHG-1042")
    dialog.click(position={"x": 5, "y": 50})  # On its padding.
    expect(dialog).to_be_visible()
    page.mouse.click(2, 2)
    expect(dialog).to_be_hidden()


def test_two_findings_of_one_check_share_a_cell_that_shows_the_worse(show):
    page = show(report_of([row("etcd.healthy", None, "warn", "Slow."), row("etcd.healthy", None, "fail", "Down.")]))

    page.get_by_role("gridcell", name="Failed").click()
    expect(page.locator("dialog h3")).to_have_text(["Down.", "Slow."])


def test_the_keyboard_reaches_the_evidence_and_comes_back(show):
    page = show(every_status())
    page.get_by_label("Fold").focus()

    for key in ("Tab", "ArrowDown", "End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog h3")).to_have_text("/var is nearly full.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("gridcell", name="Warning: host.disk, node1")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("Fold")).to_be_focused()


def test_a_button_copies_the_commands(show):
    page = show(every_status())
    button = page.locator(".block", has_text="ansible").get_by_role("button")

    button.press("Enter")
    expect(button).to_have_text("Copied")
    assert pasted(page) == COMMAND + " echo done"  # The field turns the newline into a space.


def test_a_long_list_of_hosts_leaves_the_action_in_sight_and_is_copied_whole(show):
    command = f"ansible {','.join(f'node{number}.example.com' for number in range(300))} -m shell -a reboot"
    page = show(report_of([row("host.kernel", "node1", "fail", remedy=remedy("Reboot.", [command]))]))

    assert page.locator("pre").evaluate("pre => pre.scrollHeight") < 50
    page.get_by_role("button", name="Copy").click()
    assert pasted(page) == command


def test_where_the_browser_refuses_to_copy_the_button_selects_the_text(show):
    page = show(every_status())
    page.evaluate("document.execCommand = () => false; null")

    page.get_by_role("button", name="Copy").first.click()
    page.get_by_role("button", name="Press Ctrl+C").press("Control+C")
    assert pasted(page) == "openshift_release=v3.10"


def test_awkward_text_stays_text(show):
    page = show(awkward())

    page.get_by_role("gridcell", name="Failed").click()
    assert page.locator("dialog h2, dialog h3").all_text_contents() == [AWKWARD_AS_SHOWN] * 2
    assert page.locator("dialog dd").first.text_content() == AWKWARD_AS_SHOWN
    expect(page.locator("img")).to_have_count(0)


def test_the_policy_lets_no_other_script_run(tab, tmp_path):
    path = tmp_path / "edited.html"
    path.write_text(render(every_status()) + "<script>document.title = 'ran'</script>", encoding="utf-8")
    tab.goto(path.as_uri())

    assert "BLOCKED" in tab.title()


def test_2000_hosts_by_70_checks_are_paged_and_folded(show):
    page = show(large(hosts=2000))

    assert columns(page)[:3] == ["group0.check0", "group0: 5 others", "group1.check1"]
    page.get_by_label("Fold").uncheck()
    assert (len(hosts(page)), len(columns(page))) == (25, 70)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("Rows 26 to 50 of 2000")
    assert page.locator("#scroller").evaluate("box => (box.scrollIntoView(), box.scrollTop = 999, box.scrollTop)") > 100
    expect(page.get_by_role("columnheader", name="Host")).to_be_in_viewport()
    page.get_by_role("gridcell", name="Failed").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("/srv/node260.example.com")


def test_a_narrow_window_does_not_scroll_sideways(show):
    page = show(every_status(), width=360, height=700)

    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#waivers .badge")).to_have_text("WWaived")
    expect(page.locator("#fixed .badge")).to_have_text("✓Fixed")
    expect(page.get_by_text("Scroll sideways")).to_be_hidden()


def test_a_grid_that_is_wider_than_the_window_says_so(show):
    page = show(large(hosts=10), width=360, height=700)

    expect(page.get_by_text("Scroll sideways")).to_be_visible()


def test_both_themes_are_legible(show):
    page = show(every_status())
    papers = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.append(luminance(page.evaluate("getComputedStyle(document.documentElement).backgroundColor")))
        for pair in page.evaluate(COLOURS):
            darker, lighter = sorted(map(luminance, pair))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair  # WCAG's level AA.
    assert papers[1] < 0.05 < 0.9 < papers[0]


def test_print_drops_the_controls_and_fits_every_check_on_the_paper(show):
    page = show(large(hosts=40), width=680, height=1000)  # A4, less the margins.
    page.get_by_label("Fold").uncheck()
    page.evaluate("addEventListener('beforeprint', () => window.printed = document.querySelector('#grid').rows.length)")

    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 680
    page.pdf()
    assert page.evaluate("window.printed") == 1 + 40
