import json
import subprocess
import sys

import pytest

from tests.lab.paths import MODULE_UTILS_BY_HAND, TOOLS

READ = """
import json
from module_utils.host._ini import ini_sections
print(json.dumps([[ini_sections(text), ini_sections(text, lenient=False)] for text in json.load(sys.stdin)]))
"""
ON = {"main": {"enabled": "1"}}
SOUND = {
    None: {},
    "[main]\r\n# note\r\nEnabled : 1 ; note\r\n": ON,
    "[main]\nenabled=0\n[main]\nenabled=1": ON,
    "[main]\nexclude=a\n  b\nproxy=http://h/%41;ü#x": {"main": {"exclude": "a\nb", "proxy": "http://h/%41;ü#x"}},
}
DAMAGED = {"[main]\nstray\nenabled=1": ON, "enabled=1\n[main]": {}}


@pytest.mark.parametrize("python", [sys.executable, TOOLS / "python2.7/bin/python"], ids=["3", "2.7"])
def test_both_pythons_read_alike(python):
    if python != sys.executable and not python.exists():
        pytest.skip("`make lab` installs Python 2.7.")
    output = subprocess.check_output(
        [python, "-Bc", MODULE_UTILS_BY_HAND + READ], input=json.dumps([*SOUND, *DAMAGED]), text=True
    )
    assert json.loads(output) == [[each, each] for each in SOUND.values()] + [[each, {}] for each in DAMAGED.values()]
