"""Stored snapshots: replay, what-if, refusals, and the published schemas."""

import json
import random

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.snapshot._document import SCHEMA
from plugins.plugin_utils.use_cases._filters import judge as judge_filter
from plugins.plugin_utils.use_cases._replay import replay
from tests.lab.cases import CASES
from tests.lab.healthy import healthy
from tests.simulation.stored import read, replayed, schema, store, validate, without_inventory
from tests.simulation.verdict import problems

FILES = ["junit.xml", "report.html", "report.json", "snapshot.json"]


def store_case(name, folder, **settings):
    attempt = CASES[name].broken()
    return store(attempt.cluster, folder, phase=attempt.phase, installer_version=attempt.installer_version, **settings)


def test_a_replay_gives_the_same_files(tmp_path):
    cluster = CASES["short_hostname"].broken().cluster
    cluster.host("node1").down = True
    folder = store(cluster, tmp_path / "run [1], with * in it")
    outcome = replay(
        {"snapshot": str(folder / "snapshot.json"), "report_dir": str(tmp_path / "again")}, (), without_inventory
    )
    for each in (folder, tmp_path / "again"):
        assert sorted(path.name for path in each.iterdir()) == sorted([*FILES, "repair.yml", "undo.yml", "library"])
    assert all(read(folder, name) == read(tmp_path / "again", name) for name in FILES[2:])
    assert outcome["lines"][-1].endswith("again/report.html")
    assert judge_filter(read(folder, "snapshot.json"), {}) == read(folder)
    validate(folder)


def test_the_schemas_are_strict(tmp_path):
    report = read(store(healthy(), tmp_path, checks="topology.target"))
    for name in ("report", "snapshot"):
        schema(name).check_schema(schema(name).schema)
    assert schema("report").is_valid(report)
    assert not schema("report").is_valid(report | {"results": [report["results"][0] | {"status": "waived"}]})
    assert not schema("snapshot").is_valid(read(tmp_path, "snapshot.json") | {"hosts": {"a": {"platform": 1}}})


def test_what_if_another_build_were_used(tmp_path):
    folder = store_case("nodes_without_repository", tmp_path / "run", checks="excluders")
    assert read(folder)["verdict"] == "blocked"
    assert replayed(folder, tmp_path / "out", installer_version="3.5.82")["verdict"] == "pass"


@pytest.mark.parametrize("change", [{"checks": "fact_cache"}, {"enable_repos": "rhel-7-server-ose-3.9-rpms"}])
def test_a_question_that_the_snapshot_cannot_answer_is_unknown(tmp_path, change):
    report = replayed(store(healthy(), tmp_path / "run", checks="excluders"), tmp_path / "out", **change)
    assert {status for status, _, _ in problems(report)} == {"unknown"}
    assert "The snapshot does not hold" in report["fixes"][0]["summary"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "is damaged: it is not complete JSON"),
        (lambda text: text.replace(f'"schema": {SCHEMA}', f'"schema": {SCHEMA + 1}'), "Update the collection"),
        (lambda text: text.replace('"taken_at": "', '"taken_at": "about '), "is damaged"),
        (lambda text: text.replace('"inventory"', '"results"'), "is not a snapshot"),
        (lambda text: text.replace('"variables"', '"vars"'), "is damaged"),
    ],
)
def test_a_newer_or_damaged_snapshot_is_refused(tmp_path, spoil, message):
    path = store(healthy(), tmp_path, checks="topology") / "snapshot.json"
    path.write_text(spoil(path.read_text()))
    with pytest.raises(BadInput, match=message):
        replayed(path, tmp_path / "out")


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []:
        yield value, key
        yield from slots(value[key])


def test_no_damage_ends_in_a_traceback(tmp_path):
    folder = store_case("short_hostname", tmp_path / "run", checks="topology,node_name")
    chance, refused = random.Random(1), 0
    for _ in range(60):
        snapshot = read(folder, "snapshot.json")
        holder, key = chance.choice(list(slots(snapshot)))
        holder[key] = chance.choice([None, 7, "x", [], {}, [{}]])
        (tmp_path / "spoilt.json").write_text(json.dumps(snapshot))
        try:
            assert replayed(tmp_path / "spoilt.json", tmp_path / "out")["results"]
        except BadInput:
            refused += 1
    assert 0 < refused < 60


def test_a_missing_file_and_a_file_for_the_filter_are_refused(tmp_path):
    with pytest.raises(BadInput, match="a,b, and there is no such file"):
        replayed(tmp_path / "a,b", tmp_path / "out")
    with pytest.raises(BadInput, match="takes no baseline"):
        judge_filter({}, {"baseline": "before"})
