"""The repair's edits of yum.conf, held to an excluder's script and to the parser that yum's follows."""

import configparser
import hashlib
import subprocess

import pytest

from plugins.module_utils.repair import _yum_conf, _yum_steps
from plugins.module_utils.repair._journal import Journal
from plugins.module_utils.repair._machine import Machine
from plugins.module_utils.repair._taking import take
from plugins.module_utils.repair._undoing import Undoing
from plugins.module_utils.repair._yum_steps import PutExcluderBack, RemoveExclude, SwitchRepository
from tests.lab.healthy import healthy
from tests.lab.paths import LAB
from tests.simulation.snapshot import simulate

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
        (b"exclude=kernel*\n# Frozen.\n\n  kmod*\nExclude=httpd\n", ["kernel*", "kmod*", "httpd"]),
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


def test_an_exclude_is_removed_among_comments_which_stay():
    content = RemoveExclude("yum.conf", "etcd").edit(b"[main]\nexclude=a ; Ours.\n# Frozen.\n  etcd b\n# End.\n", None)
    assert content == b"[main]\nexclude= a  b \n; Ours.\n# Frozen.\n# End.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            b"[a]\nenabled=1\n[ose]\nenabled = True\n[b]\nenabled=1\n",
            b"[a]\nenabled=1\n[ose]\nenabled = 0\n[b]\nenabled=1\n",
        ),
        (b"[ose]\r\nname=x\r\n[b]\r\nenabled=1\r\n", b"[ose]\r\nenabled=0\r\nname=x\r\n[b]\r\nenabled=1\r\n"),
        (b"[ose]\nenabled_metadata=1\nenabled=no\n", b"[ose]\nenabled_metadata=1\nenabled=no\n"),
        (b"[ose]\nenabled=0\nEnabled: yes ; CHG-1\n", b"[ose]\nenabled=0\nEnabled: 0 ; CHG-1\n"),
        (b"[ose]\nenabled=1\n[ose]\nenabled=1", b"[ose]\nenabled=1\n[ose]\nenabled=0"),
    ],
)
def test_only_the_named_repository_is_switched(before, after):
    assert SwitchRepository("ose", False, "yum", "a.repo").edit(before, None) == after


def test_the_checks_record_the_files_that_yum_really_reads():
    cluster = healthy(nodes=0)
    files = {"/etc/yum/yum.conf": "[main]\nreposdir=/etc/yum.repos.d, /srv/repos/\n", "/srv/repos/ose.repo": "[ose]\n"}
    cluster.hosts[0].files |= files
    recorded = simulate(cluster)["hosts"][cluster.hosts[0].name]["platform"]["editable_files"]
    assert all("checksum" in recorded[path] for path in files)


@pytest.mark.parametrize("read_only", [False, True], ids=["run", "check"])
@pytest.mark.parametrize("enabled_by", ["first", "second"])
def test_undo_keeps_the_excluder_while_a_later_repairs_repository_is_on(tmp_path, monkeypatch, enabled_by, read_only):
    config, repo = tmp_path / "yum.conf", tmp_path / "ose.repo"
    config.write_text(f"[main]\nreposdir={tmp_path}\n")
    repo.write_text("[base]\n[ose]\nenabled=0\n")
    monkeypatch.setattr(_yum_steps, "text_of", lambda path: SCRIPT)
    monkeypatch.setattr(_yum_conf, "YUM_CONFIGS", [str(config)])
    digests = {str(path): hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in (config, repo)}
    steps = PutExcluderBack("origin-excluder", str(config)), SwitchRepository("ose", True, "yum", str(repo))
    for step, run in zip(steps, ("first", enabled_by), strict=True):
        take(step, {"files": digests, "rpms": NAMES}, Machine(), Journal(str(tmp_path / run), Machine(), False))

    undoing = Undoing(Machine(), Journal(str(tmp_path / "first"), Machine(), read_only))
    undoing.run()

    stays = enabled_by == "second"
    assert ["ose has been enabled since" in line for line in undoing.left_alone] == [True] * stays
    assert excludes(config.read_bytes()) == (NAMES if stays or read_only else [])
