"""A log gives the same diagnosis in every form in which people keep it."""

import bz2
import gzip
import lzma
import os
import re

import pytest

from plugins.plugin_utils.logs import _file
from plugins.plugin_utils.use_cases._service import serve
from tests.unit.diagnosis.support import LOGS, fatal, play, recap, recorded, task

EXCLUDER = "No package matching 'origin-docker-excluder-3.7.0*' found available, installed or updated"
SUMMARY = f"""Failure summary:


  1. Hosts:    node1, node2
     Play:     Disable excluders
     Task:     Install docker excluder - yum
     Message:  {EXCLUDER}
"""
TWO_LINES = task("openshift_excluder : Install docker excluder - yum", fatal(msg=EXCLUDER))


def each_line(prefix, text):
    return re.sub(r"(?m)^", prefix, text)


@pytest.mark.parametrize("name", sorted(path.stem for path in (LOGS / "forms").glob("*.log")))
def test_every_ansible_and_callback(diagnosed, name):
    diagnosis = diagnosed(recorded(f"forms/{name}"))
    assert diagnosis["task"] == "Set node schedulability"
    assert diagnosis["hosts"] == ["node1.example.com", "node2.example.com"]
    assert re.fullmatch(
        r'Error from server \(NotFound\): nodes "node." not found\nlogin --token=\*+', diagnosis["message"]
    )
    assert "node_name.agree" in diagnosis["checks"]
    assert [each["task"] for each in diagnosis["later_failures"]] == ["A later failure"]
    assert diagnosis["run"]["errors_passed_over"] == 3
    assert diagnosis["already_done"] == [
        "Lifted the docker excluder, and left it off: master1.example.com, node[1:2].example.com"
    ]


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "script's CRCRLF": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order mark": lambda text: text.lstrip().encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Latin-1 before it": lambda text: b"gr\xfc\xdfe\n" + text.encode(),
    "truncated in place": lambda text: "\0" * 5000 + text.lstrip(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in parts": lambda text: gzip.compress(text[:900].encode()) + gzip.compress(text[900:].encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "cat -v": lambda text: text.replace("\x1b", "^["),
    "escapes lost": lambda text: text.replace("\x1b", ""),
    "a CI server's time stamps": lambda text: each_line("[2019-01-31T02:00:59.120Z] ", text),
    "quoted in a mail": lambda text: each_line("> ", text),
    "indented": lambda text: each_line("    ", text),
    "unbreakable blanks": lambda text: text.replace(" ", "\u00a0"),
    "cowsay": lambda text: re.sub(r"(?m)^((?:TASK|PLAY) .*?) \*+$", r" ____\n< \1 >\n ----", text),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_it_was_saved(diagnosed, form):
    log = recorded("forms/2.3_colours")
    assert diagnosed(SAVED[form](log)) == diagnosed(log)


@pytest.mark.parametrize("name", ["2.3_colours", "2.4_debug", "2.9_vvv_log_path"])
def test_wherever_the_blocks_end(diagnosed, monkeypatch, name):
    log = recorded(f"forms/{name}").replace("\n", "\r\n")
    whole = diagnosed(log)
    monkeypatch.setattr(_file, "_BLOCK", 7)
    monkeypatch.setattr("plugins.plugin_utils.diagnosis._reading._LONGEST_PASTE", 3000)
    monkeypatch.setattr("plugins.plugin_utils.logs._runs._LONGEST_SECTION", 1500)
    assert diagnosed(log) == whole


PASTES = {
    "two lines": TWO_LINES,
    "in a sentence": "It stops at `" + TWO_LINES.strip() + "`\nAny ideas?",
    "in a code block": f"```\n{TWO_LINES}```\nMy yum lock is fine.",
    "joined into one line": " ".join(TWO_LINES.split()),
    "wrapped by a terminal": TWO_LINES.replace("docker-excl", "docker-ex\ncl"),
    "with time stamps": each_line("12:39:13 ", TWO_LINES.replace("=> {", "=> {}\n\nMSG:\n\n{")),
    "cut short": TWO_LINES.partition(", installed")[0],
    "the summary": SUMMARY,
    "the summary, quoted": each_line("> ", SUMMARY),
    "the summary, without its indents": re.sub(r"(?m)^ +", "", SUMMARY),
    "the summary after the recap": recap(node1=1, node2=1) + SUMMARY,
    "the result, and the task only in the summary": fatal(msg=EXCLUDER) + recap(node1=1) + SUMMARY,
    "the retries and the result": "FAILED - RETRYING: Install docker excluder - yum (1 retries left).\n"
    + fatal(msg=EXCLUDER),
}


@pytest.mark.parametrize("form", PASTES)
def test_a_paste(diagnosed, form):
    diagnosis = diagnosed(PASTES[form])
    assert (diagnosis["task"], diagnosis["hosts"][0]) == ("Install docker excluder - yum", "node1")
    assert (diagnosis["cause"], diagnosis["other_causes"]) == ("An excluder is not offered.", [])
    assert "Not known: give the whole log." in diagnosis["shown"]


@pytest.mark.parametrize("paste", [fatal(msg=EXCLUDER), f"Hello,\n\nI get this: {EXCLUDER}\n\nThanks"])
def test_a_paste_without_its_task(diagnosed, paste):
    diagnosis = diagnosed(paste)
    assert (diagnosis["failed"], diagnosis["task"], diagnosis["checks"][0]) == (True, None, "excluders.available")


def test_a_result_of_megabytes(diagnosed):
    log = play() + task("Install", fatal(msg=EXCLUDER, stdout="x" * 3_000_000)) + recap(node1=1)
    diagnosis = diagnosed(log)
    assert diagnosis["cause"] == "An excluder is not offered."
    assert len(diagnosis["message"]) < 2100


def test_a_compressed_log_that_was_cut_short_says_so(diagnosed):
    log = play() + TWO_LINES + task("Later", *(f"ok: [{os.urandom(20).hex()}]" for _ in range(2000)))
    diagnosis = diagnosed(gzip.compress(log.encode())[:-500])
    assert diagnosis["cause"] == "An excluder is not offered."
    assert "The compressed file is cut short" in diagnosis["shown"]


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        ("", "holds no run of openshift-ansible"),
        ("[masters]\nmaster1 ansible_password=x\n", "holds no run of openshift-ansible"),
        (b"\x1f\x8b" + b"x" * 50, "its compression is damaged"),
    ],
)
def test_what_is_no_log_is_refused(ask, content, refusal):
    assert refusal in ask(content)["refusal"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_log_past_the_limit_is_refused(ask, monkeypatch, pack):
    monkeypatch.setattr(_file, "MAX_BYTES", 1000)
    assert "larger than the limit" in ask(pack(b"\n" * 2000))["refusal"]


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [({}, "Name one log"), ({"log": ["a", "b"]}, "Name one log"), ({"log": "/"}, "no such file")],
)
def test_the_log_must_be_named(settings, refusal):
    assert refusal in serve("diagnose", {"settings": settings, "has_cluster": False})["refusal"]


def test_a_folder_that_cannot_be_written_does_not_hide_the_diagnosis(ask):
    answer = ask(TWO_LINES, report_dir="/dev/null/here")["answer"]
    assert "An excluder is not offered." in "\n".join(answer["lines"])
    assert "cannot be written to /dev/null/here" in answer["refusal"]
