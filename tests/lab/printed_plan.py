"""Takes a hop's commands out of plan.md, and runs them as an operator would paste them."""

import re

from tests.lab.contents import File

_STEP = re.compile(r"^\*\*\d+\. (.*?)\.\*\*(.*?)(?=^\*\*\d|^### |\Z)", re.MULTILINE | re.DOTALL)
# A host that reboots loses /run.
_SYSTEMD_RUN = '#!/bin/sh\nrm /run/ocp-upgrade-rebooting && echo "$@" >> /var/log/reboots\n'


def printed_steps(run, heading):
    """Map each title below this heading of the first hop to its commands."""
    section = (run.report_dir / "plan.md").read_text().partition(f"\n### {heading}\n")[2].partition("\n### ")[0]
    blocks = {title: re.findall(r"```sh\n(.*?)\n```", text, re.DOTALL) for title, text in _STEP.findall(section)}
    return {title: "\n".join(found).splitlines() for title, found in blocks.items()}


def paste(live, command, **options):
    run = live.on_controller(["bash", "-c", command], **options)
    assert run.status == 0, f"{command}\n{run.output}"
    return run.output


def allow_reboots(cluster):
    for host in cluster.hosts:
        host.files["/usr/bin/systemd-run"] = File(_SYSTEMD_RUN, 0o755)
