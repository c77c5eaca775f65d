"""sudo and ssh often leave a host's Python in the C locale, where RHEL 7's refuse paths that are not ASCII."""

import subprocess

import pytest

from tests.lab.paths import MODULE_UTILS_BY_HAND, SYSTEM_PATH, TOOLS

SCRIPT = r"""
import sys, time
from module_utils.host import _context
from module_utils.probes import _docker_storage, _etcd_backup, _system
path = sys.argv[1] + u"/pr\xfcfung"
context = _context.Context(sys.argv[1], time.time() + 60, {})
assert context.read_text(path) == u"gr\xfcn"
assert context.run(["sh", "-c", 'cat "$0" "$FILE"', path], {"FILE": path}).stdout == u"gr\xfcn" * 2
assert context.free_bytes(path) > 0
assert 0 <= _docker_storage._file_system_percent(context, path) <= 100
assert _system._is_read_only(context, path) is False
drop_ins = context.glob(sys.argv[1] + "/*.conf")
assert list(_system.dnsmasq_keywords(context, drop_ins, ["min-port"]).values()) == [["min-port"]]
folder = sys.argv[1] + u"/d\xe4ten"
_etcd_backup.data_folder = lambda context, request: folder
backup = _etcd_backup.probe({"expected": folder}, context)
assert backup["data_bytes"] > 0 and backup["has_v3_store"] and backup["is_expected_folder"]
"""


@pytest.mark.parametrize("python", ["python2.7", "python3.6"])
def test_paths_and_arguments_need_not_be_ascii(tmp_path, python):
    (tmp_path / "prüfung").write_text("grün", encoding="utf-8")
    (tmp_path / "büro.conf").write_text("min-port=1024\n")
    (tmp_path / "däten/member/snap").mkdir(parents=True)
    (tmp_path / "däten/member/snap/db").write_bytes(b"x" * 8192)
    command = [TOOLS / python / "bin/python", "-Bc", MODULE_UTILS_BY_HAND + SCRIPT, tmp_path]
    result = subprocess.run(command, env={"LC_ALL": "C", "PATH": SYSTEM_PATH}, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
