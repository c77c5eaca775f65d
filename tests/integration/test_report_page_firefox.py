"""report.html in a real Firefox, from a file and over plain HTTP. test_report_page.py has all that Chromium shows."""

import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from plugins.plugin_utils.reports._html import render
from tests.lab.firefox import CONTROL, PLAIN_HOST, firefox
from tests.lab.sandbox import Sandbox
from tests.unit.reports.samples import COMMAND, every_status

ROWS = "#grid tbody th"


# One test, as each process that runs one has to start the browser.
def test_the_page_works_in_firefox(tmp_path):
    (tmp_path / "report.html").write_text(render(every_status()), encoding="utf-8")
    (tmp_path / "other.html").write_text("<p>Another page.</p>")
    with closing(Sandbox()) as sandbox, firefox(sandbox) as browser:
        with sandbox.network():
            server = ThreadingHTTPServer(("127.0.0.1", 80), partial(SimpleHTTPRequestHandler, directory=tmp_path))
        with server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser.send("Navigate", url=f"http://{PLAIN_HOST}/report.html")
            server.shutdown()
        assert browser.value("'clipboard' in navigator") is False
        assert copied(browser, "#item-1 .fields > :last-child button") == COMMAND + " echo done"

        browser.send("Navigate", url=(tmp_path / "report.html").as_uri())
        assert copied(browser, "#item-1 button") == "openshift_release=v3.10"
        filters_survive_back(browser, (tmp_path / "other.html").as_uri())
        evidence_opens_and_closes(browser)


def copied(browser, button):
    browser.click(button)
    assert browser.texts(button)[0] == "Copied"
    browser.type("#host", CONTROL + "v")
    text = browser.value("document.getElementById('host').value")
    browser.click("#clear")
    return text


def filters_survive_back(browser, elsewhere):
    assert browser.texts(ROWS) == ["The whole cluster", "node1", "node2", "master1"]
    browser.click("#status [value=waived]")
    browser.send("Navigate", url=elsewhere)
    browser.send("Back")
    browser.send("Refresh")
    assert (browser.value("document.getElementById('status').value"), browser.texts(ROWS)) == ("waived", ["master1"])


def evidence_opens_and_closes(browser):
    browser.click("#grid td.waived")
    assert browser.texts("dialog[open] h3") == ["/var has 2 GB free."]
    browser.click_at(2, 2)
    assert browser.texts("dialog[open]") == []
