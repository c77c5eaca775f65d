"""Ctrl-C or a lost connection leaves no folder, no process and no login on a host."""

import base64
import re
import zlib

import pytest

from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.lab.sandbox import wait_until

SECRET = "hunter2"
SCRATCH = "var/tmp/preflight.*"
ANSIBLES = ("tmp/ansible_*", "root/.ansible/tmp/*", "home/*/.ansible/tmp/*")


@pytest.fixture(scope="module")
def live():
    cluster = healthy(nodes=2, python="2.7")
    cluster.host("node2").sudo = "allowed"
    cluster.host("master1").python = "3"
    cluster.target_repository.fault = "silent"
    cluster.target_repository.options["timeout"] = 9999
    repository = {"id": "site", "name": "site", "baseurl": f"http://user:{SECRET}@127.0.0.1:9/", "enabled": 1}
    cluster.vars["openshift_additional_repos"] = [repository]
    with running(cluster) as booted:
        yield booted


def request_in(module):
    """The probes' request, as anyone who found the module's file could unpack it."""
    packed = re.search(r'request\\?": \\?"([\w+/=]+)', module).group(1)
    return zlib.decompress(base64.b64decode(packed)).decode()


@pytest.mark.parametrize(
    ("controller", "pipelining", "event"),
    [
        ("2.16", True, "ctrl-c"),
        ("latest", False, "lost"),
        ("2.16", True, "lost"),
        ("2.6", False, "ctrl-c"),
        ("2.4", False, "lost"),
    ],
)
def test_an_interrupted_run_leaves_nothing(live, bundle, controller, pipelining, event):
    hosts = ["master1"] if controller == "latest" else ["node1", "node2"]  # It needs Python 3.
    playbook = bundle / "before_nodes.yml" if controller in ("2.4", "2.6") else "ocp_upgrade.checks.before_upgrade"
    # The silent repository holds the probes for longer than this test waits.
    options = "preflight_target=3.10 preflight_checks=excluders preflight_timeout=9999"
    limit = ",".join(f"{host}.example.com" for host in hosts)

    def has(host, *patterns):
        return any(list(live.root_of(host).glob(pattern)) for pattern in patterns)

    def is_clean(host):
        return not has(host, SCRATCH, *ANSIBLES) and not any("python" in each for each in live.processes(host))

    with live.in_background(["ansible-playbook", playbook, "-l", limit, "-e", options], controller, pipelining) as send:
        wait_until(lambda: all(has(host, SCRATCH) for host in hosts), "the probes")
        if not pipelining:
            (module,) = live.root_of(hosts[0]).glob("root/.ansible/tmp/*/*probes.py")
            assert "packages" in request_in(module.read_text())
            assert SECRET not in request_in(module.read_text())
        if event == "ctrl-c":
            send("INT")
        else:
            send("KILL")  # So that Ansible cannot connect again and tidy up.
            live.drop_connections()
        wait_until(lambda: all(map(is_clean, hosts)), "the hosts to be clean")
