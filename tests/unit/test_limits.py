"""Input past a limit is refused, and the refusal names the limit."""

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.logs import _runs
from plugins.plugin_utils.use_cases import _service


@pytest.mark.parametrize(
    ("limit", "line", "words"),
    [
        ("_LONGEST_TASK", "\nok: [node1]", "One task's output"),
        ("_MOST_FAILURES", "\nfatal: [node1]: FAILED!", "failures"),
    ],
)
def test_a_log_is_refused_before_its_end_is_read(monkeypatch, limit, line, words):
    monkeypatch.setattr(_runs, limit, 1000)
    blocks = iter(["\nTASK [one] ***", *[line * 20_000] * 100])
    with pytest.raises(BadInput, match=words):
        _runs.read_runs(blocks, lambda task: False, lambda run: True)
    assert len(list(blocks)) > 90


def test_a_snapshot_of_empty_objects_is_refused_unparsed(tmp_path):
    (tmp_path / "snapshot.json").write_text("[" + "{}," * 4_000_000)
    reply = _service.serve("replay", {"settings": {"snapshot": str(tmp_path)}})
    assert "more than the limit of 3,000,000 objects" in reply["refusal"]


def test_running_out_of_memory_is_a_refusal(monkeypatch):
    monkeypatch.setitem(_service._OPERATIONS, "replay", lambda: bytearray(1 << 60))
    assert "needs more memory" in _service.serve("replay", {})["refusal"]
