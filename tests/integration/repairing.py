"""An operator who checks a cluster, repairs it, checks it again, and undoes the repair."""

import json
import re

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
        fixes = [fix for fix in before.report["fixes"] if fix["check"] in self.case.found]
        assert [fix for fix in fixes if fix["by_hand"] or not fix["steps"]] == [], before.output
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
