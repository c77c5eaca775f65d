import runpy

from tests.lab.paths import CHECKOUT


def test_what_follows_from_the_probes_is_current():
    generated = runpy.run_path(str(CHECKOUT / "packaging/probe_index.py"))["generated"]()
    stale = [str(path.relative_to(CHECKOUT)) for path, text in generated.items() if path.read_text() != text]
    assert not stale, "Run `make generated`."
