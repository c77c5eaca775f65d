"""The demo is what a new user sees first. To record it anew: python -m tests.lab.record_demo, then make picture."""

from plugins.plugin_utils.reports._terminal import render
from tests.lab.paths import CHECKOUT
from tests.simulation.stored import replayed
from tests.simulation.verdict import problems


def test_the_demo_is_the_readmes_example(tmp_path):
    report = replayed(CHECKOUT / "docs/demo/snapshot.json", tmp_path)

    assert {(status, check) for status, check, _host in problems(report)} == {
        ("fail", "excluders.available"),
        ("fail", "fact_cache.consistent"),
        ("warn", "excluders.put_back"),
    }
    # A check that is newer than the recording is skipped, and the first line says so until it is recorded again.
    assert {gap["kind"] for gap in report["gaps"]} <= {"format"}
    assert report["change_summary"]["hosts"]
    assert (tmp_path / "repair.yml").exists()
    example = (CHECKOUT / "README.md").read_text().split("```\n")[1]
    assert "\n".join(render(report | {"gaps": [], "assumptions": []})).startswith(example)
