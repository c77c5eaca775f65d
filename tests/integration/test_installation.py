"""The collection works where a user installs it, and reads the installer that a user has."""

import re
import subprocess
import sys
import tarfile

import pytest

from tests.integration.support import BUILD, blocked_cluster
from tests.lab import rpms
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT, TOOLS
from tests.simulation.verdict import problems

UPGRADES = "playbooks/byo/openshift-cluster/upgrades"
NO_INVENTORY = {"ANSIBLE_INVENTORY": "/dev/null"}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, without its ignored tools."""
    folder = tmp_path_factory.mktemp("source")
    listing = "git ls-files -z --cached --others --exclude-standard"
    copy = f"{listing} | tar --null --ignore-failed-read -cT - | tar -xC {folder}"
    subprocess.run(copy, shell=True, check=True, cwd=CHECKOUT)
    commit = "git init -qb main && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"
    subprocess.run(commit, shell=True, check=True, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, CHECKOUT / "packaging/build_collection.py", folder]
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    (archive,) = folder.glob("*.tar.gz")
    return archive


def first_commands(readme):
    """Those of its first block of commands, but for the last, which needs a cluster."""
    assert not re.search(r"(^|`)make \w", readme, re.MULTILINE)
    block = next(text for text in readme.split("```")[1::2] if text.startswith("\nansible"))
    return "\n".join(block.strip().splitlines()[:-1])


def shows_the_demo(live, result):
    assert "PRE-FLIGHT BLOCKED" in result.checked()
    assert "Traceback" not in result.output
    assert len(list(live.home.glob(".ansible/preflight/*/report.html"))) == 1


def finds_the_fault(live, collections, **options):
    playbook = collections / "ansible_collections/ocp_upgrade/checks/playbooks/before_upgrade.yml"
    run = live.playbook(playbook, extra_vars=BUILD, **options)
    assert ("fail", "node_name.agree", "node1") in problems(run.report)
    assert (run.report_dir / "report.html").exists()


def test_the_collections_readme_installs_it_and_shows_the_demo(boot, tarball, tmp_path):
    live, env = boot(blocked_cluster()), {"ANSIBLE_COLLECTIONS_PATH": str(tmp_path)}
    with tarfile.open(tarball) as content:
        commands = first_commands(content.extractfile("README.md").read().decode())

    shows_the_demo(live, live.on_controller(commands, env=env | NO_INVENTORY, cwd=tarball.parent))
    finds_the_fault(live, tmp_path, env=env)


def test_the_bundles_readme_shows_the_demo(boot, bundle):
    live, commands = boot(healthy()), first_commands((bundle / "README.md").read_text())

    shows_the_demo(live, live.on_controller(commands, controller="2.7", env=NO_INVENTORY, cwd=bundle))


def test_ansible_2_9_installs_the_tarball(boot, tarball, tmp_path):
    live, options = (
        boot(blocked_cluster()),
        {"controller": "2.9-py36", "env": {"ANSIBLE_COLLECTIONS_PATHS": str(tmp_path)}},
    )
    live.on_controller(["ansible-galaxy", "collection", "install", tarball], **options).checked()

    finds_the_fault(live, tmp_path, **options)


def test_it_installs_from_a_git_url(boot, repository, tmp_path):
    live, env = boot(blocked_cluster()), {"ANSIBLE_COLLECTIONS_PATH": str(tmp_path)}
    live.on_controller(["ansible-galaxy", "collection", "install", f"git+file://{repository},main"], env=env).checked()

    finds_the_fault(live, tmp_path, env=env)
    assert (tmp_path / "ansible_collections/ocp_upgrade/checks/docs/demo/snapshot.json").exists()


def test_an_execution_environment_gets_the_python_requirement(tmp_path):
    collection = tmp_path / "ansible_collections/ocp_upgrade/checks"
    collection.mkdir(parents=True)
    for name in ("galaxy.yml", "meta"):
        (collection / name).symlink_to(CHECKOUT / name)
    command = [TOOLS / "dev/bin/ansible-builder", "introspect", tmp_path]
    assert "jmespath" in subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("kind", ["checkout", "rpm"])
def test_the_release_and_build_come_from_the_installer(boot, kind):
    cluster = healthy()
    del cluster.vars["openshift_release"]
    live = boot(cluster)
    tree = live.folder / "openshift-ansible"
    (tree / UPGRADES / "v3_10").mkdir(parents=True)
    if kind == "checkout":
        (tree / "openshift-ansible.spec").write_text("Name: openshift-ansible\nVersion:        3.10.127\n")
    else:
        files = ((f"{tree}/{UPGRADES}/v3_10/upgrade.yml", "---\n", 0o644),)
        database = rpms.rpmdb([rpms.Rpm("openshift-ansible-playbooks", "3.10.127", files=files)])
        (tree / UPGRADES / "v3_10/upgrade.yml").touch()
        (live.home / ".rpmmacros").write_text(f"%_dbpath {database}\n")

    variables = {"preflight_installer_dir": tree, "preflight_checks": "topology"}
    report = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=variables).report

    assert (report["target"], report["installer_version"]) == ("3.10", "3.10.127")
    assert report["assumptions"] == ["The target 3.10 was taken from the installer."]
