import json

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

PROXY = "http://me:s3cr3t@proxy.example.com:3128"
GENERATED = ".cluster.local,.svc,169.254.169.254,172.30.0.1,master1.example.com,.corp.test,172.30.0.0/16,10.128.0.0/14"


@pytest.mark.parametrize(
    ("proxy", "added", "found"),
    [
        (PROXY + "/", "", ""),
        (PROXY, ",git.site.test,10.9.0.0/16", "10.9.0.0/16 and git.site.test"),
        ("http://me:s3cr3t@other.example.com:3128", "", "HTTP_PROXY"),
    ],
)
def test_lines_that_were_edited_by_hand(proxy, added, found):
    cluster = healthy("3.10", "3.11")
    cluster.vars |= {"openshift_http_proxy": PROXY, "openshift_no_proxy": ".corp.test"}
    lines = f"HTTP_PROXY={proxy}\nHTTPS_PROXY=\nNO_PROXY={GENERATED}{added}\n"
    cluster.host("node1").files["/etc/sysconfig/atomic-openshift-node"] += lines
    snapshot = simulate(cluster, checks="host.node_proxy")
    row = result(judge(snapshot), "host.node_proxy", "node1")
    assert (row["status"], row["evidence"].get("found", "")) == ("warn" if found else "pass", found)
    assert "s3cr3t" not in json.dumps(snapshot)
