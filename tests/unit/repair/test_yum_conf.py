"""The repair's edits of yum.conf, held to an excluder's script and to the parser that yum's follows."""

import configparser
import subprocess

import pytest

from plugins.module_utils.repair import _yum_steps
from plugins.module_utils.repair._yum_steps import PutExcluderBack, RemoveExclude, SwitchRepository
from tests.lab.paths import LAB

NAMES = ["origin", "origin-node"]
SCRIPT = (LAB / "excluder.sh").read_text().replace("@PATTERNS@", " ".join(NAMES))


def excludes(content):
    parser = configparser.RawConfigParser(strict=False)
    parser.read_string(content.decode("latin-1"))
    return parser["main"].get("exclude", "").replace(",", " ").split()


@pytest.mark.parametrize(
    ("lines", "own"),
    [
        (b"", []),
        (b"#exclude=kernel*\n", []),
        (b"#exclude= origin  origin-node \n", []),
        (b"exclude = kernel*\n", ["kernel*"]),
        (b"exclude=kernel*,origin\n  httpd origin-node\n# caf\xe9\n", ["kernel*", "httpd"]),
        (b"exclude= origin  origin-node \nexclude = kernel*\n", ["kernel*"]),
        (b"exclude = kernel*\nexclude= origin  origin-node \n", ["kernel*"]),
    ],
)
def test_an_excluder_that_is_put_back_can_be_lifted_and_put_back_by_its_script(tmp_path, monkeypatch, lines, own):
    monkeypatch.setattr(_yum_steps, "text_of", lambda path: SCRIPT)
    config, step = tmp_path / "yum.conf", PutExcluderBack("origin-excluder", "yum.conf")
    config.write_bytes(step.edit(b"[main]\ngpgcheck=1\n" + lines + b"\n[local]\nname=local\n", None))
    assert step.edit(config.read_bytes(), None) == config.read_bytes()

    for verb, expected in (("status", NAMES + own), ("unexclude", own), ("exclude", NAMES + own)):
        subprocess.run(["sh", "-c", SCRIPT.replace("/etc/yum.conf", str(config)), "excluder", verb], check=True)
        assert sorted(excludes(config.read_bytes())) == sorted(expected)


def test_one_exclude_is_removed():
    content = RemoveExclude("yum.conf", "etcd").edit(b"[main]\r\nexclude=etcd3, etcd origin\r\nplugins=1\r\n", None)
    assert content == b"[main]\r\nexclude= etcd3  origin \r\nplugins=1\r\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            b"[a]\nenabled=1\n[ose]\nenabled = True\n[b]\nenabled=1\n",
            b"[a]\nenabled=1\n[ose]\nenabled = 0\n[b]\nenabled=1\n",
        ),
        (b"[ose]\r\nname=x\r\n[b]\r\nenabled=1\r\n", b"[ose]\r\nenabled=0\r\nname=x\r\n[b]\r\nenabled=1\r\n"),
        (b"[ose]\nenabled_metadata=1\nenabled=no\n", b"[ose]\nenabled_metadata=1\nenabled=no\n"),
    ],
)
def test_only_the_named_repository_is_switched(before, after):
    assert SwitchRepository("ose", False, "yum", "a.repo").edit(before, None) == after
