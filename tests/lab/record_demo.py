"""Records docs/demo/snapshot.json from a lab cluster. Run it as root: python -m tests.lab.record_demo"""

import json
import os

from plugins.plugin_utils.use_cases._storage import as_json
from tests.lab.cases import NodesWithoutRepository
from tests.lab.installation import FACT_FILE
from tests.lab.live import running
from tests.lab.paths import CHECKOUT


def main():
    attempt = NodesWithoutRepository().broken()
    for host in attempt.cluster.hosts:
        host.python = "2.7"
    attempt.cluster.host("master2").files[FACT_FILE]["master"]["ha"] = False
    with running(attempt.cluster) as live:
        variables = attempt.extra_vars | {"preflight_ansible_version": "2.2.3"}
        text = json.dumps(live.playbook(attempt.playbook, extra_vars=variables).snapshot)
        # The lab's hosts share this machine's kernel, which is no part of the story.
        snapshot = json.loads(text.replace(str(live.inventory), "hosts").replace(os.uname().release, "3.10.0-514.el7"))
    (CHECKOUT / "docs/demo").mkdir(exist_ok=True)
    (CHECKOUT / "docs/demo/snapshot.json").write_text(as_json(snapshot))


if __name__ == "__main__":
    main()
