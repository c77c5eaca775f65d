"""A probe that reached the host past its context would read the machine that runs the unit tests."""

import inspect
import re

from plugins.module_utils.host._context import Context
from tests.lab.paths import CHECKOUT
from tests.simulation.machine import Machine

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


def test_the_simulation_overrides_every_method_that_reaches_the_real_host():
    reaches = re.compile(
        r"\b(os\.(?!path\.dirname)|(socket|time|glob)\.\w+\(|_commands\.(?!last_line)|_http\b|return open)"
    )
    methods = inspect.getmembers(Context, inspect.isfunction)
    # A type comment may name the os module's types.
    real = {name for name, method in methods if reaches.search(re.sub("#.*", "", inspect.getsource(method)))}
    assert {"stat", "run", "get"} <= real
    assert real - vars(Machine).keys() == set()
