"""The repair's module on real files: stopped anywhere, on a full disk, among other edits, and run in any order."""

import ast
import collections
import hashlib
import json
import os
import random
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from plugins.module_utils.repair import _journal
from plugins.module_utils.repair._file_steps import CopyFile, ReplaceText, SetJsonKey, SetMode, WriteFile
from plugins.module_utils.repair._journal import Journal
from plugins.module_utils.repair._machine import Machine, Refused
from plugins.module_utils.repair._taking import take
from plugins.module_utils.repair._undoing import Undoing
from plugins.module_utils.repair._yum_steps import SwitchRepository
from plugins.plugin_utils.reports.repair._module_file import module_source

SECRET = "s3cret"
PADDING = b"# caf\xe9, in Latin-1\n" * 200


class Site:
    """A folder that stands for a host, with one file of each sort, and the steps for them."""

    def __init__(self, root):
        self.root, self.etc = root, root / "etc"
        self.etc.mkdir(parents=True)
        facts = {"master": {"session_auth_secrets": [SECRET], "ha": True}}
        files = {"facts": json.dumps(facts).encode(), "broken": b"[]", "ca.crt": b"a certificate"}
        files |= {"shared": PADDING + b"old\r\n", "ose.repo": f"[ose]\nenabled = 1\npassword={SECRET}\n".encode()}
        for name, content in files.items():
            (self.etc / name).write_bytes(content)
        os.link(self.etc / "shared", self.etc / "its_other_name")
        (self.etc / "link").symlink_to("ca.crt")
        (self.etc / "facts_by_link").symlink_to("facts")
        self.checked = {"files": {str(path): _digest(path) for path in self.etc.iterdir()}}
        self.steps = [
            SetMode(self.path("facts"), "0600"),
            WriteFile(self.path("broken"), "{}"),
            CopyFile(self.path("ca.crt"), self.path("new/folder/ca.crt")),
            CopyFile(self.path("ca.crt"), self.path("link")),
            ReplaceText(self.path("shared"), "^old", "new", "Correct it"),
            SetJsonKey(self.path("facts_by_link"), "master", "ha", None),
            SetJsonKey(self.path("broken"), "common", "ip", "192.0.2.1"),
            SwitchRepository("ose", False, "yum", self.path("ose.repo")),
        ]

    def path(self, name):
        return str(self.etc / name)

    def journal(self, read_only=False):
        return Journal(str(self.root / "journals/run"), Machine(), read_only)

    def repair(self, steps=None, read_only=False):
        return [take(step, self.checked, Machine(), self.journal(read_only)) for step in steps or self.steps]

    def undo(self, read_only=False):
        undoing = Undoing(Machine(), self.journal(read_only))
        undoing.run()
        return undoing

    def contents(self):
        """By name, the files that the host's programs would read."""
        return {path: path.read_bytes() for path in self.etc.rglob("[!.]*") if path.is_file()}

    def kept(self):
        return {path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def state(self):
        def mark(path, status):
            is_file = path.is_file() and not path.is_symlink()
            return status.st_mode, is_file and (path.read_bytes(), status.st_nlink, status.st_mtime_ns)

        return {path: mark(path, path.lstat()) for path in self.etc.rglob("*")}


def _digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def in_a_child(action, lines=None, room=None):
    """Run `action` until it has run so many lines of the journal's code, or with files of at most `room` bytes.

    Returns whether it was stopped.
    """
    child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    left = [lines]

    def trace(frame, event, _argument):
        left[0] -= event == "line"
        if left[0] < 0:
            os._exit(9)
        return (
            trace if frame.f_code.co_name in ("change_file", "_enter", "_settle", "_clear_up_after", "_store") else None
        )

    status = 1
    try:
        if room is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        sys.settrace(None if lines is None else trace)
        action()
        status = 0
    except (Refused, OSError):
        status = 0
    finally:
        os._exit(status)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(_journal.os, "fsync", lambda descriptor: None)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_a_repair_is_taken_once_and_undone_to_the_last_link_and_time(site):
    before = site.state()
    tried = site.repair(site.steps[:6], read_only=True)
    assert (all(tried), site.state(), os.listdir(site.root)) == (True, before, ["etc"])

    assert all(site.repair())
    assert (site.etc / "shared").read_bytes() == PADDING + b"new\r\n"
    assert json.loads((site.etc / "facts").read_bytes()) == {"master": {"session_auth_secrets": [SECRET]}}
    assert [(site.etc / name).is_symlink() for name in ("link", "facts_by_link")] == [False, True]
    assert not any(site.repair())

    repaired, tried = site.state(), site.undo(read_only=True)
    assert (len(tried.undone), tried.left_alone, site.state()) == (len(site.steps), [], repaired)
    assert site.undo().undone == tried.undone
    assert site.state() == before
    assert site.undo().undone == []


@pytest.mark.parametrize("is_undo", [False, True], ids=["repair", "undo"])
@pytest.mark.parametrize("number", [2, 4], ids=["a new file", "a file with two names"])
def test_stopped_at_every_point(tmp_path, number, is_undo):
    for lines in range(1000):
        site = Site(tmp_path / str(lines))
        site.steps, before, old = [site.steps[number]], site.state(), site.contents()
        new = old | {Path(site.steps[0].path): site.steps[0].edit(old.get(Path(site.steps[0].path)), None)}
        if is_undo:
            site.repair()

        was_stopped = in_a_child(site.undo if is_undo else site.repair, lines)

        assert site.contents() in (old, new)
        if lines % 2:
            site.repair()
            assert site.contents() == new
        assert site.undo().left_alone == []
        assert site.state() == before, lines
        if not was_stopped:
            break
    assert 20 < lines < 999


@pytest.mark.parametrize("seed", range(25))
def test_no_content_is_ever_lost(tmp_path, seed):
    chance, site, model = random.Random(seed), Site(tmp_path / "site"), Site(tmp_path / "model")
    whole = set(site.contents().values())
    for step in model.steps:
        model.repair([step])
        whole |= set(model.contents().values())
    originals, foreign = site.contents(), {}
    for turn in range(10):
        if chance.random() < 0.3:
            path = site.etc / chance.choice(["facts", "broken", "shared", "ose.repo"])
            content = chance.choice([originals[path], f'{{"edit": {turn}, "master": {{"ha": 1}}}}\n'.encode()])
            (site.etc / "copy").write_bytes(content)
            os.utime(site.etc / "copy", (0, 0))  # As a backup that is moved into place.
            os.rename(site.etc / "copy", path)
            foreign[path] = content if content != originals[path] else None
            whole.add(content)
            continue
        existing = set(site.contents().values())
        steps = sorted(chance.sample(site.steps, chance.randint(1, len(site.steps))), key=site.steps.index)
        action = chance.choice([site.undo, site.repair, lambda steps=steps: site.repair(steps[-1:])])
        in_a_child(action, **chance.choice([{}, {"lines": chance.randrange(300)}, {"room": chance.randrange(5000)}]))

        assert set(site.contents().values()) <= whole
        assert existing <= site.kept()
        assert all(path.read_bytes() == content for path, content in foreign.items() if content)


def test_a_restored_file_is_left_alone_by_both(site):
    site.repair()
    (site.etc / "broken").write_text("the backup")
    with pytest.raises(Refused) as refusal:
        site.repair([site.steps[1]])
    assert "LEFT ALONE" in refusal.value.text
    assert ["broken has changed since the repair" in line for line in site.undo().left_alone] == [True, True]
    assert (site.etc / "broken").read_text() == "the backup"


def test_a_file_that_was_put_back_by_hand_can_be_repaired_after_an_undo(site):
    step = site.steps[1]
    for _turn in range(2):
        (site.etc / "broken").write_text("[]")
        site.repair([step])
    site.undo()
    assert site.repair([step]) != [[]]


def test_a_new_file_stays_while_a_changed_one_names_it(site, monkeypatch):
    monkeypatch.setattr("plugins.module_utils.repair._taking.EDITABLE_FILES", [site.path("shared")])
    site.repair([site.steps[2]])
    (site.etc / "shared").write_text("clientCA: new/folder/ca.crt")
    assert "names the file" in site.undo().left_alone[0]
    assert (site.etc / "new/folder/ca.crt").exists()


def test_a_diff_shows_the_change_and_no_other_value(site):
    tabs = ReplaceText(site.path("ose.repo"), r"^password", "#password", "Comment it out")
    lines = [line for diff in site.repair([*site.steps, tabs]) for line in diff]
    assert {"-enabled = 1", "+enabled = 0", "+#password=***", "+new\r", '+        "ip": "192.0.2.1"'} <= set(lines)
    assert SECRET not in "".join(lines)


def test_the_module_is_one_file_whose_parts_do_not_clash():
    body = ast.parse(module_source()).body
    names = [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    targets = [target for node in body if isinstance(node, ast.Assign) for target in node.targets]
    names += [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    assert [name for name, number in collections.Counter(names).items() if number > 1] == []
    undefined = [Path(sys.executable).with_name("ruff"), "check", "--isolated", "--select", "F821", "-"]
    subprocess.run(undefined, input=module_source().encode("ascii"), check=True)
