"""diagnose and explain, through real Ansibles."""

import json
import subprocess

from tests.integration.support import BUILD, blocked_cluster
from tests.lab.controller import environment
from tests.unit.diagnosis.support import LOGS, fatal, recorded, task


def test_with_an_inventory_the_guess_becomes_a_finding(boot, bundle):
    live = boot(blocked_cluster(python="2.7"))
    log = live.inventory.parent / "openshift-ansible.log"
    log.write_text(recorded("installer/3.10_short_hostname"))

    # As under the installer's ansible.cfg, this run is itself appended to the log that it reads.
    options = {"controller": "2.3", "env": {"ANSIBLE_LOG_PATH": str(log)}}
    run = live.playbook(bundle / "diagnose.yml", extra_vars={"preflight_log": log, **BUILD}, **options)

    assert run.status == 0, run.output
    diagnosis = json.loads((run.report_dir / "diagnosis.json").read_text())
    assert diagnosis["confirmed"] == ["node_name.agree"]
    assert [(row["host"], row["status"]) for row in diagnosis["results"]] == [("node1.example.com", "fail")]
    assert "\nFAIL node_name.agree  node1.example.com\n" in run.output
    assert "\nCONFIRMED  node_name.agree" in run.output
    assert "host.disk" not in run.report["checks"]


def without_hosts(controller, home, *arguments):
    (home / "ansible.cfg").touch()
    variables = environment(controller, home, "/dev/null", pipelining=True) | {"LANG": "C.UTF-8"}
    command = ["ansible-playbook", *map(str, arguments)]
    done = subprocess.run(command, env=variables, cwd=home, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_without_one_it_needs_no_host_and_the_log_stays_text(tmp_path):
    (tmp_path / "paste").write_text(task("{{ 6 * 7 }}", fatal(msg="{{ 6 * 7 }} with --token=Hunter2x")))
    output = without_hosts("2.16", tmp_path, "ocp_upgrade.checks.diagnose", "-vvv", "-e", "preflight_log=paste")
    assert "Message  {{ 6 * 7 }} with --token=********\n" in output
    assert "Hunter2x" not in output
    (written,) = tmp_path.glob(".ansible/preflight/*/diagnosis.json")
    assert json.loads(written.read_text())["task"] == "{{ 6 * 7 }}"


def test_both_run_from_the_classic_bundle(tmp_path, bundle):
    log, check = f"preflight_log={LOGS}/installer/3.9_small_disks.log", "preflight_checks=host.disk"
    output = without_hosts("2.6", tmp_path, bundle / "diagnose.yml", bundle / "explain.yml", "-e", log, "-e", check)
    assert "Checks   host.disk, host.memory\n" in output
    assert "\npreflight_waivers:\n  - check: host.disk\n" in output


def test_an_ansible_on_python_2_loads_the_yaml_callbacks_results(tmp_path, bundle):
    log = f"preflight_log={LOGS}/forms/2.6_yaml_log_path.log"
    output = without_hosts("2.4", tmp_path, bundle / "diagnose.yml", "-e", log)
    assert 'Message  Error from server (NotFound): nodes "node1" not found\n' in output
