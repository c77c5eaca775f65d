import subprocess
import sys

from tests.lab.paths import CHECKOUT


def test_what_follows_from_the_probes_is_current():
    command = [sys.executable, "-m", "generator", "--check"]
    run = subprocess.run(command, cwd=CHECKOUT / "packaging", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
