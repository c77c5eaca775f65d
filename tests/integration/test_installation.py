"""The collection works where a user installs it, and reads the installer that a user has."""

import subprocess

import pytest

from tests.integration.support import BUILD, blocked_cluster
from tests.lab import rpms
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT, TOOLS
from tests.simulation.verdict import problems

UPGRADES = "playbooks/byo/openshift-cluster/upgrades"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, without its ignored tools."""
    folder = tmp_path_factory.mktemp("source")
    listing = "git ls-files -z --cached --others --exclude-standard"
    copy = f"{listing} | tar --null --ignore-failed-read -cT - | tar -xC {folder}"
    subprocess.run(copy, shell=True, check=True, cwd=CHECKOUT)
    commit = "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"
    subprocess.run(commit, shell=True, check=True, cwd=folder)
    return folder


@pytest.mark.parametrize(("source", "controller"), [("git", "2.16"), ("tarball", "2.16"), ("tarball", "2.9-py36")])
def test_it_runs_outside_the_checkout(boot, repository, tmp_path, source, controller):
    live = boot(blocked_cluster())
    location = f"git+file://{repository}"
    if source == "tarball":
        live.on_controller(["ansible-galaxy", "collection", "build", "--output-path", tmp_path, repository]).checked()
        (location,) = tmp_path.glob("*.tar.gz")
    env = {"ANSIBLE_COLLECTIONS_PATH" + ("" if controller == "2.16" else "S"): str(tmp_path / "installed")}
    live.on_controller(["ansible-galaxy", "collection", "install", location], controller=controller, env=env).checked()

    playbook = tmp_path / "installed/ansible_collections/ocp_upgrade/checks/playbooks/before_upgrade.yml"
    run = live.playbook(playbook, extra_vars=BUILD, controller=controller, env=env)

    assert ("fail", "node_name.agree", "node1") in problems(run.report)
    assert (run.report_dir / "report.html").exists()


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
