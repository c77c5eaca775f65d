"""Each check with steps is broken, repaired and passed. A second repair changes nothing, and undo restores it."""

import json
import re

import pytest

from tests.lab import faults
from tests.lab.paths import PLAYBOOKS
from tests.simulation.stored import validate
from tests.simulation.verdict import problems

# What runs leave behind, and what the steps that cannot be undone change.
NOT_RESTORED = re.compile(r"/(var|tmp|run|root/\.ansible|etc/(hostname|systemd|ld\.so\.cache))|/usr/")
ALL_OF_IT = ("-f", "8", "-e", "preflight_repair_disruptive=true")


class Operator:
    def __init__(self, live, case, playbooks=PLAYBOOKS, **options):
        self.live, self.case, self.playbooks, self.options = live, case, playbooks, options

    def check(self):
        settings = self.case.all_settings | {"target": self.case.cluster.target.release}
        phase = settings.pop("phase", "upgrade")
        playbook = self.playbooks / f"{'' if phase.startswith('after') else 'before_'}{phase}.yml"
        variables = {f"preflight_{name}": value for name, value in settings.items()}
        return self.live.playbook(playbook, "-f", "8", extra_vars=variables, **self.options)

    def play(self, run, name, *arguments):
        command = ["ansible-playbook", run.report_dir / name, *arguments]
        return self.live.on_controller(command, **self.options).checked()

    def files(self):
        hosts = [host.id for host in self.case.cluster.hosts]
        marks = {(host, path): mark for host in hosts for path, mark in self.live.file_hashes(host).items()}
        # A folder has only its mode for a mark.
        return {key: mark for key, mark in marks.items() if " " in mark and not NOT_RESTORED.match(key[1])}

    def mend(self):
        files, before = self.files(), self.check()
        assert open_findings(before) == self.case.expected, before.output
        assert set(self.case.same_cause) <= {
            row["check"] for row in before.report["results"] if "same_cause_as" in row["evidence"]
        }
        assert [fix for fix in before.report["fixes"] if fix["by_hand"] or not fix["steps"]] == []
        validate(before.report_dir)

        has_playbook = (before.report_dir / "repair.yml").exists()
        tags = ",".join({fix["check"] for fix in before.report["fixes"]} | {"warnings"})
        everything = (*ALL_OF_IT, *(("--tags", tags) if before.report["repair"]["warnings"] else ()))
        if has_playbook:
            self.play(before, "repair.yml", *everything)
        if self.case.follow:
            self.let_the_kubelets_report()
        for command in re.findall(r"(?m)^  Patch +(patch .*)$", before.output):
            self.live.on_controller(command).checked()

        after = self.check()
        assert (after.status, open_findings(after)) == (0, set()), after.output
        if has_playbook:
            again = self.play(before, "repair.yml", *everything)
            assert set(re.findall(r"changed=(\d+)", again)) == {"0"}, again
            self.play(before, "undo.yml", "-f", "8")
            assert self.files() == files
        return before, after

    def let_the_kubelets_report(self):
        self.case.follow()
        for host in self.case.cluster.hosts:
            status = json.dumps({"status": host.node.manifest()["status"]})
            self.live.oc(
                "patch", "node", host.node.name, "--subresource=status", "--type=merge", "-p", status
            ).checked()


def open_findings(run):
    return {(check, host) for status, check, host in problems(run.report) if status != "waived"}


@pytest.mark.parametrize("case", faults.BEFORE_AN_UPGRADE, ids=lambda case: case.__name__)
def test_the_repair_mends_the_cluster(boot, case):
    case = case()
    Operator(boot(case.cluster), case).mend()


def test_ten_faults_on_ansible_2_4(boot, bundle):
    """The runbook's scenario mends the same cluster with the newest Ansible."""
    case = faults.ten_faults(python="2.7")

    blocked, _ = Operator(boot(case.cluster), case, bundle, controller="2.4").mend()

    assert "The repair fixes 12 of 12 blocking findings: 5 by repair.yml and 7 by inventory.patch." in blocked.output


def test_between_and_after_the_phases(boot):
    case = faults.between_the_phases()
    live = boot(case.cluster)
    baseline = Operator(live, case).mend()[1].report_dir

    case = faults.after_the_phases(case)
    case.settings["baseline"] = baseline
    live.refresh()
    Operator(live, case).mend()


def test_facts_that_ansible_has_cached(boot):
    case = faults.stale_facts()
    live = boot(case.cluster)
    env = {"ANSIBLE_GATHERING": "smart", "ANSIBLE_CACHE_PLUGIN": "jsonfile"}
    env["ANSIBLE_CACHE_PLUGIN_CONNECTION"] = str(live.folder / "facts")
    live.on_host("master1", "hostname old-name").checked()
    live.adhoc("all", "setup", "gather_subset=min", env=env).checked()
    live.on_host("master1", "hostname master1.example.com").checked()

    Operator(live, case, env=env).mend()
