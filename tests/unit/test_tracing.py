"""The command that records the edges of build ranges, on a small history that is shaped like upstream's."""

import subprocess
from typing import NamedTuple

import pytest

from plugins.plugin_utils.releases._versions import Builds
from tests.upstream.tracing import __main__ as command
from tests.upstream.tracing import record
from tests.upstream.tracing.clone import opened
from tests.upstream.tracing.ranges import named_ranges

# Each commit's parents, the files that it writes, and its tag.
HISTORY = {
    "root": ([], {"roles/a/main.yml": "old", "upgrades/v3_7/main.yml": "seven"}, "3.7.1-1"),
    "second": (["root"], {"upgrades/v3_9/main.yml": "nine"}, "3.7.2-1"),
    "backport": (["second"], {"roles/b/tasks/fix.yml": "fixed"}, "3.7.10-1"),
    "transit": (["second"], {"roles/a/main.yml": "old transit"}, "3.8.1-1"),
    "trial": (["transit"], {"roles/a/main.yml": "old trial"}, "3.9.0-0.9.0"),
    "rewrite": (["trial"], {"roles/a/main.yml": "new"}, "3.9.0-0.10.0"),
    "first": (["rewrite"], {"README": "1"}, "3.9.1-1"),
    "fix": (["first"], {"roles/b/tasks/fix.yml": "fixed"}, None),
    "aside": (["first"], {"README": "2"}, None),
    "merge": (["aside", "fix"], {"roles/b/tasks/fix.yml": "fixed"}, "3.9.2-1"),
    "hotfix": (["merge"], {"roles/a/main.yml": "new hot"}, "3.9.2-2"),
    "last": (["hotfix"], {"README": "3"}, "3.9.5-1"),
}


class Upstream(NamedTuple):
    path: object
    commits: dict


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    path, marks, script = tmp_path_factory.mktemp("upstream"), {}, ""
    for name, (parents, files, tag) in HISTORY.items():
        marks[name] = f":{len(marks) + 1}"
        script += f"commit refs/heads/{name}\nmark {marks[name]}\ncommitter A <a@example.com> 0 +0000\ndata 0\n"
        script += "".join(f"{word} {marks[each]}\n" for word, each in zip(("from", "merge"), parents))
        script += "".join(f"M 644 inline {file}\ndata {len(text)}\n{text}\n" for file, text in files.items())
        if tag:
            script += f"tag openshift-ansible-{tag}\nfrom {marks[name]}\ntagger A <a@example.com> 0 +0000\ndata 0\n"
    subprocess.run(["git", "init", "--quiet", "--bare", path], check=True)
    subprocess.run(["git", "-C", path, "fast-import", "--quiet"], input=script, text=True, check=True)
    ids = subprocess.check_output(["git", "-C", path, "rev-parse", *HISTORY], text=True).split()
    return Upstream(path, {name: commit[:10] for name, commit in zip(HISTORY, ids)})


def traced(upstream, entry):
    with opened(upstream.path) as clone:
        return record.recorded(clone, clone.tags(), entry), record.tags_by_release(clone.tags())


FIXED = {"trace": ["roles/**/*.yml has ^fixed"]}
TRACES = {
    "a backport, which the next release gets later through a merge": (
        FIXED,
        [
            "starts between 3.7.2-1 and 3.7.10-1, by {backport}",
            "ends between 3.7.10-1 and 3.9.0-0.9.0, which lacks {backport}",
            "starts between 3.9.1-1 and 3.9.2-1, by {fix}",
        ],
        'Builds("3.7.10-3.7", "3.9.2-")',
    ),
    "a change between two pre-releases": (
        {"trace": ["roles/{a,c}/main.yml lacks new"]},
        ["starts with 3.7.1-1", "ends between 3.9.0-0.9.0 and 3.9.0-0.10.0, by {rewrite}"],
        'Builds("-3.7")',
    ),
    "a re-tag": (
        {"trace": ["roles/a/* has hot"]},
        ["starts between 3.9.2-1 and 3.9.2-2, by {hotfix}"],
        'Builds("3.9.2-")',
    ),
    "what only 3.8 or an early pre-release has": ({"trace": ["roles/a/main.yml has transit|trial"]}, [], "Builds()"),
    "the release's own playbooks": (
        {"trace": ["upgrades/$release/main.yml has nine"]},
        ["starts between 3.7.10-1 and 3.9.0-0.9.0, by {second}"],
        'Builds("3.9-")',
    ),
    "all clauses of either list": (
        {"trace": ["README has 1", "roles/a/main.yml has new"], "or": ["README has 3", "roles/a/main.yml has old"]},
        ["starts between 3.9.0-0.10.0 and 3.9.1-1, by {first}", "ends between 3.9.1-1 and 3.9.2-1, by {aside}"],
        'Builds("3.9.1")',
    ),
}


@pytest.mark.parametrize(("entry", "edges", "source"), TRACES.values(), ids=TRACES)
def test_the_edges_of(upstream, entry, edges, source):
    entry, tags = traced(upstream, entry)
    assert entry["edges"] == [edge.format(**upstream.commits) for edge in edges]
    assert record.as_source(record.edges_of(entry), tags) == source


@pytest.mark.parametrize(
    ("ranges", "wrong"),
    [
        (("3.7.10-3.7", "3.9.2-"), []),
        (("3.7.5-3.7", "3.9.2-"), []),  # No tag lies between 3.7.2 and 3.7.10.
        (("3.7.2-3.7", "3.9.2-"), [(3, 7, 2)]),
        (("3.7.10-",), [(3, 9, 0), (3, 9, 1)]),
        (("3.7.10-3.7", "3.9.3-"), [(3, 9, 2)]),
        (("3.7.10-3.7", "3.9.2", "3.9.4-"), [(3, 9, 3)]),
        (("3.9.2-",), [(3, 7, 10)]),
    ],
)
def test_a_range_that_is_off_by_one_build_disagrees(upstream, monkeypatch, ranges, wrong):
    monkeypatch.setattr(Builds, "declared", [])
    entry, tags = traced(upstream, FIXED)
    assert record.disagreements(Builds(*ranges), record.edges_of(entry), tags) == wrong


def test_an_edit_of_the_trace_or_of_its_edges_shows(upstream):
    entry, _ = traced(upstream, FIXED)
    edits = [{}, {"note": "Why."}, {"trace": ["README has 1"]}, {"or": ["README has 1"]}, {"edges": entry["edges"][:1]}]
    assert [record.digest(entry | edit) == entry["digest"] for edit in edits] == [True, True, False, False, False]


def test_a_malformed_clause_is_refused(upstream):
    with pytest.raises(ValueError, match="FILES has PATTERN"):
        traced(upstream, {"trace": ["README contains 1"]})


def test_the_command_records_and_names_what_is_wrong(upstream, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Builds, "declared", [])
    ranges = {"RIGHT": Builds("3.7.10-3.7", "3.9.2-"), "WRONG": Builds("3.7.10-"), "NEW": Builds("3.9")}
    monkeypatch.setattr(command, "declared_ranges", lambda: {"topic": ranges})
    monkeypatch.setattr(record, "TRACES", tmp_path)
    monkeypatch.setattr("sys.argv", ["tracing", str(upstream.path)])
    record.save(tmp_path / "topic.yml", {"RIGHT": FIXED, "WRONG": FIXED})

    assert command.main() == 1

    assert capsys.readouterr().out.splitlines() == [
        'topic.yml: WRONG is Builds("3.7.10-"), the tags say Builds("3.7.10-3.7", "3.9.2-")',
        "topic.yml: NEW has no trace",
    ]
    assert record.load(tmp_path / "topic.yml")["RIGHT"] == traced(upstream, FIXED)[0]
    assert record.load(tmp_path / "tags.yml")["3.9"] == {"first": "3.9.0-0.9.0", "last": "3.9.5-1", "tags": 6}


def test_ranges_in_tables_and_classes_have_names(monkeypatch):
    monkeypatch.setattr(Builds, "declared", [])
    builds = Builds("3.9")
    table = {"node": (("dnsmasq", builds),), "steps": ((builds, (3, 2)),), 30: builds}
    names = [name for name, _ in [*named_ranges("T", table), *named_ranges("C", type("C", (), {"X": builds}))]]
    assert names == ["T[node][dnsmasq]", "T[steps][3.2]", "T[30]", "C.X"]
