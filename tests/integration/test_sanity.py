"""ansible-test's sanity tests, as far as they run offline."""

import shutil
import subprocess

import pytest

from tests.lab.paths import CHECKOUT, SYSTEM_PATH, TOOLS

PYTHON2_CODE = [f"plugins/{folder}/" for folder in ("action", "filter", "module_utils", "modules", "plugin_utils/glue")]
PYTHON2_CODE += ["plugins/plugin_utils/inventory_files/", "plugins/plugin_utils/use_cases/_spool.py"]
# Ansible 2.9 asks every file for these. They mean nothing in the judge, which needs Python 3.
PYTHON2_TESTS = ["future-import-boilerplate", "metaclass-boilerplate"]


@pytest.mark.parametrize(
    "selection",
    [[f"--skip-test={name}" for name in PYTHON2_TESTS], [f"--test={name}" for name in PYTHON2_TESTS] + PYTHON2_CODE],
    ids=["all code", "Python 2.7 code"],
)
def test_sanity(tmp_path, selection):
    collection = tmp_path / "ansible_collections/ocp_upgrade/checks"
    for folder in ("meta", "playbooks", "plugins", "roles", "tests/sanity"):
        shutil.copytree(CHECKOUT / folder, collection / folder, ignore=shutil.ignore_patterns("__pycache__", "*.pyc"))
    shutil.copy(CHECKOUT / "galaxy.yml", collection)
    env = {"PATH": f"{TOOLS}/sanity/bin:{SYSTEM_PATH}", "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    command = ["ansible-test", "sanity", "--local", "--python", "3.6", "--color", "no", *selection]

    run = subprocess.run(command, cwd=collection, env=env, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr
    assert "Running sanity test" in run.stdout
