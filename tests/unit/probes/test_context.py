"""A probe that reached the host past its context would read the machine that runs the unit tests."""

import re

from tests.lab.paths import CHECKOUT

# Only the functions of os.path that work on text are allowed.
_PAST_THE_CONTEXT = re.compile(
    r"(?<![\w.])(open\(|(glob|subprocess|time)\.\w+\(|socket\.get|os\.(?!devnull|path\.(\w+name|isabs|join|normpath))\w)"
)


def test_probes_reach_the_host_only_through_their_context():
    folders = [CHECKOUT / "plugins/module_utils" / name for name in ("probes", "config", "registries")]
    # The packages probe is left out: yum's and dnf's own libraries read the real host.
    paths = [path for folder in folders for path in folder.glob("*.py") if path.name != "_packages.py"]
    assert paths
    lines = [f"{path.name}: {line.strip()}" for path in paths for line in path.read_text().splitlines()]
    assert [line for line in lines if _PAST_THE_CONTEXT.search(line.partition("#")[0])] == []
