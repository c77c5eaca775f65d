"""What RHEL 7's Python 2.7.5 and its tools do otherwise than the lab's."""

import ast
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest

from plugins.module_utils.host._commands import Output
from plugins.module_utils.probes import _node_identity, _services

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # Its later name, re._parser, is not in Python 3.10.
    import sre_parse

PLUGINS = Path(__file__).parents[3] / "plugins"
ON_PYTHON_2 = ["module_utils", "modules", "action", "filter", "plugin_utils/glue"]


def is_refused(parsed):
    """Before RHEL 7.4, re says "nothing to repeat" of a repeated or optional part that matches any length from 0."""
    if isinstance(parsed, tuple) and len(parsed) == 2 and parsed[0] in (sre_parse.MAX_REPEAT, sre_parse.MIN_REPEAT):
        shortest, longest = parsed[1][2].getwidth()
        if shortest == 0 and longest >= sre_parse.MAXREPEAT - 1:
            return True
    return isinstance(parsed, (tuple, list, sre_parse.SubPattern)) and any(map(is_refused, parsed))


def patterns(path):
    for call in ast.walk(ast.parse(path.read_text())):
        if isinstance(call, ast.Call) and ast.unparse(call.func).startswith("re.") and call.args:
            yield from [each.value for each in call.args[:1] if isinstance(each, ast.Constant)]


@pytest.mark.parametrize(("pattern", "refused"), [(r"(\s*)?", True), (r"a(b|(x*)+)", True), (r"(\s#.*)?", False)])
def test_the_old_rule_for_patterns(pattern, refused):
    assert is_refused(sre_parse.parse(pattern)) == refused


def test_every_pattern_compiles_on_the_oldest_python():
    found = [each for folder in ON_PYTHON_2 for path in (PLUGINS / folder).rglob("*.py") for each in patterns(path)]
    assert len(found) > 20
    assert [each for each in found if is_refused(sre_parse.parse(each))] == []


def answering(stdout):
    return SimpleNamespace(run=lambda command: Output(3, stdout, ""))


def test_the_states_of_systemd_219():
    context = answering("unknown\nreloading\nactivating\n")
    states = _services.probe({"units": ["docker", "cri-o", "origin-node"]}, context)
    assert states == {"docker": "inactive", "cri-o": "active", "origin-node": "activating"}


def test_the_default_address_is_that_of_the_first_default_route():
    routes = "default via 10.0.0.1 dev eth0 metric 100\ndefault via 10.9.0.1 dev eth1 src 10.9.0.5 metric 101\n"
    context = answering(routes)
    addresses = "2: eth0    inet 10.0.0.5/24 scope global eth0\n3: eth1    inet 10.9.0.5/24 scope global eth1\n"
    assert _node_identity._default_address(context, addresses) == "10.0.0.5"
