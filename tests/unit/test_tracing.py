"""The command that records the edges of build ranges, on a small history that is shaped like upstream's."""

import json
import re
import subprocess
from typing import NamedTuple

import pytest

from plugins.plugin_utils.basics._knowledge import sections_in
from plugins.plugin_utils.releases._builds import Edge, between
from tests.upstream.tracing import __main__ as command
from tests.upstream.tracing import record
from tests.upstream.tracing.clone import opened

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


def traced(upstream, fields):
    with opened(upstream.path) as clone:
        return record.traced(clone, clone.tags(), fields)


FIXED = {"trace": ["roles/**/*.yml has ^fixed"]}
TRACES = {
    "a backport, which the next release gets later through a merge": (
        FIXED,
        [
            "starts between 3.7.2-1 and 3.7.10-1, by {backport}",
            "ends between 3.7.10-1 and 3.9.0-0.9.0, which lacks {backport}",
            "starts between 3.9.1-1 and 3.9.2-1, by {fix}",
        ],
        "3.7 from 3.7.10, from 3.9.2",
    ),
    "a change between two pre-releases": (
        {"trace": ["roles/{a,c}/main.yml lacks new"]},
        ["starts with 3.7.1-1", "ends between 3.9.0-0.9.0 and 3.9.0-0.10.0, by {rewrite}"],
        "to 3.7",
    ),
    "a re-tag": (
        {"trace": ["roles/a/* has hot"]},
        ["starts between 3.9.2-1 and 3.9.2-2, by {hotfix}"],
        "from 3.9.2",
    ),
    "what only 3.8 or an early pre-release has": ({"trace": ["roles/a/main.yml has transit|trial"]}, [], ""),
    "the release's own playbooks": (
        {"trace": ["upgrades/$release/main.yml has nine"]},
        ["starts between 3.7.10-1 and 3.9.0-0.9.0, by {second}"],
        "from 3.9",
    ),
    "all clauses of either list": (
        {"trace": ["README has 1", "roles/a/main.yml has new"], "or": ["README has 3", "roles/a/main.yml has old"]},
        ["starts between 3.9.0-0.10.0 and 3.9.1-1, by {first}", "ends between 3.9.1-1 and 3.9.2-1, by {aside}"],
        "3.9.1",
    ),
}


@pytest.mark.parametrize(("fields", "edges", "words"), TRACES.values(), ids=TRACES)
def test_the_edges_of(upstream, fields, edges, words):
    found = traced(upstream, fields)
    assert found == [edge.format(**upstream.commits) for edge in edges]
    assert between([*map(Edge.parse, found)]).in_words() == words


def test_an_edit_of_the_trace_or_of_its_edges_shows(upstream):
    fields = FIXED | {"edges": traced(upstream, FIXED)}
    fields["digest"] = [record.digest(fields)]
    edits = [{}, {"note": ["Why."]}, {"trace": ["a has 1"]}, {"or": ["a has 1"]}, {"edges": fields["edges"][:1]}]
    assert [record.is_current(fields | edit) for edit in edits] == [True, True, False, False, False]


def test_a_malformed_clause_is_refused(upstream):
    with pytest.raises(ValueError, match="FILES has PATTERN"):
        traced(upstream, {"trace": ["README contains 1"]})


BEFORE = """\
[range NEW]
trace = roles/a/* has hot

# A comment.
[range EDITED]
edges =
    starts with 3.7.1-1
    ends between 3.7.1-1 and 3.7.2-1, by 0123456789
digest = 00000000
trace = roles/a/main.yml lacks new

[range NOWHERE]
trace = README has 4
"""
AFTER = """\
[range NEW]
trace = roles/a/* has hot
edges = starts between 3.9.2-1 and 3.9.2-2, by {hotfix}

# A comment.
[range EDITED]
trace = roles/a/main.yml lacks new
edges =
    starts with 3.7.1-1
    ends between 3.9.0-0.9.0 and 3.9.0-0.10.0, by {rewrite}

[range NOWHERE]
trace = README has 4
"""


def test_the_command_writes_the_edges_and_leaves_the_rest_of_the_file(upstream, tmp_path, monkeypatch, capsys):
    path = tmp_path / "check.ini"
    path.write_text(BEFORE)
    monkeypatch.setattr(command, "sections", lambda kind: {each.name: each for each in sections_in(path)})
    monkeypatch.setattr(record, "TAGS", tmp_path / "tags.json")
    monkeypatch.setattr("sys.argv", ["tracing", str(upstream.path)])

    assert command.main() == 1

    said = [line for line in capsys.readouterr().out.splitlines() if not line.startswith(" ")]
    assert said == ["NEW: from 3.9.2", "EDITED: to 3.7", "NOWHERE: the trace matches no tag."]
    assert re.sub(r"digest = \w+\n", "", path.read_text()) == AFTER.format(**upstream.commits)
    assert [record.is_current(each.fields()) for each in sections_in(path)] == [True, True, False]
    assert json.loads(record.TAGS.read_text())["3.9"] == {"first": "3.9.0-0.9.0", "last": "3.9.5-1", "tags": 6}
