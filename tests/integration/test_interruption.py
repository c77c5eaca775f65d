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
UNPACKED_MODULE = "tmp/ansible_*"
REMOTE_TMP = ("root/.ansible/tmp/*", "home/*/.ansible/tmp/*")


@pytest.fixture(scope="module")
def live():
    cluster = healthy(python="2.7")
    cluster.host("node1").sudo = "allowed"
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
    host = "master1" if controller == "latest" else "node1"  # One has Python 3, and the other 2.7 and sudo.
    playbook = bundle / "before_upgrade.yml" if controller in ("2.4", "2.6") else "ocp_upgrade.checks.before_upgrade"
    # The silent repository holds the probes for longer than this test waits.
    options = "preflight_target=3.10 preflight_checks=excluders preflight_timeout=9999"
    command = ["ansible-playbook", playbook, "--limit", f"{host}.example.com", "--extra-vars", options]

    def files(*patterns):
        return [path for pattern in patterns for path in live.root_of(host).glob(pattern)]

    with live.in_background(command, controller, pipelining) as send:
        wait_until(lambda: files(SCRATCH), "the probes")
        if not pipelining:
            (module,) = files(*(f"{folder}/*probes.py" for folder in REMOTE_TMP))
            assert "packages" in request_in(module.read_text())
            assert SECRET not in request_in(module.read_text())
        if event == "ctrl-c":
            send("INT")
        else:
            send("KILL")  # So that Ansible cannot connect again and tidy up.
            live.drop_connections()
        wait_until(lambda: not files(SCRATCH, UNPACKED_MODULE, *REMOTE_TMP), "the folders to go")
        wait_until(lambda: not any("python" in each for each in live.processes(host)), "the processes to end")
