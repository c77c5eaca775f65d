"""Each founding case, through the import, with a stand-in for the upgrade behind it."""

import json
from pathlib import Path

import pytest

from tests.lab.cases import CASES

SCENARIOS = Path(__file__).parent


@pytest.fixture
def molecule(boot, tmp_path):
    """molecule(scenario, attempt) boots the cluster, and returns the results of converge and verify."""

    def run(scenario, attempt):
        live = boot(attempt.cluster)
        variables = attempt.extra_vars | {
            "preflight_report_dir": str(tmp_path / "report"),
            "case_playbook": attempt.playbook,
            "case_blocked": [[group, host] for group, hosts in attempt.blocked.items() for host in hosts],
        }
        variables_file = tmp_path / "case.json"
        variables_file.write_text(json.dumps(variables))
        env = {"MOLECULE_GLOB": f"{SCENARIOS}/*/molecule.yml", "CASE_VARIABLES": str(variables_file)}
        command = ["molecule", "--base-config", SCENARIOS / "shared/base.yml"]
        return [live.on_controller([*command, step, "-s", scenario], env=env) for step in ("converge", "verify")]

    return run


@pytest.mark.parametrize("scenario", CASES)
def test_the_broken_cluster_is_blocked_before_the_upgrade_starts(molecule, scenario):
    converge, verify = molecule(scenario, CASES[scenario].broken())

    assert "PRE-FLIGHT BLOCKED" in converge.output
    assert converge.status != 0
    assert verify.status == 0, converge.output + verify.output


@pytest.mark.parametrize("scenario", CASES)
def test_the_fixed_twin_is_upgraded(molecule, scenario):
    converge, verify = molecule(scenario, CASES[scenario].fixed())

    assert converge.status == 0, converge.output
    assert verify.status == 0, verify.output
