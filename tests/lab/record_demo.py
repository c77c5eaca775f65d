"""Records docs/demo/snapshot.json from a lab cluster. Run it as root: python -m tests.lab.record_demo"""

import json
import os

from plugins.plugin_utils.use_cases._storage import as_json
from tests.lab.cases import NodesWithoutRepository
from tests.lab.installation import FACT_FILE
from tests.lab.live import running
from tests.lab.paths import CHECKOUT


def main():
    """Two faults that the repair fixes, and warnings that it leaves to a person."""
    scenario = NodesWithoutRepository().broken()
    cluster = scenario.cluster
    for host in cluster.hosts:
        host.python = "2.7"
    cluster.host("master2").files[FACT_FILE]["master"]["ha"] = False
    cluster.vars["preflight_site_ticket"] = "CHG-1234"
    with running(cluster) as live:
        variables = scenario.extra_vars | {"preflight_ansible_version": "2.2.3"}
        text = json.dumps(live.playbook(scenario.playbook, extra_vars=variables).snapshot)
    # This machine's folders, kernel and name are no part of the story.
    stand_ins = {
        str(live.inventory.parent): "/root/example",
        str(live.home): "/root",
        str(CHECKOUT): "/opt/checks",
        os.uname().release: "3.10.0-514.el7",
    }
    for real, shown in stand_ins.items():
        text = text.replace(real, shown)
    snapshot = json.loads(text)
    del snapshot["controller"]["report_dir"]
    snapshot["controller"]["hostname"] = "bastion.example.com"
    (CHECKOUT / "docs/demo/snapshot.json").write_text(as_json(snapshot))


if __name__ == "__main__":
    main()
