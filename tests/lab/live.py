"""Boots a cluster, and runs things against it."""

import atexit
import json
import os
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from unittest.mock import patch

from tests.lab import api_server, rpms, shortcuts
from tests.lab.addresses import API_PORT, GATEWAY
from tests.lab.controller import DEFAULT_CONTROLLER, environment, write_home
from tests.lab.inventory import write_inventory
from tests.lab.machine import Machine, runs_etcd
from tests.lab.mirror import Mirror, Tls
from tests.lab.operating_system import host_tree
from tests.lab.paths import TOOLS
from tests.lab.pki import ETCD_SIGNER, SITE_SIGNER, Certificate, authority, write_pair
from tests.lab.public_registries import serving_public_registries
from tests.lab.registry import serving_images
from tests.lab.relay import relaying
from tests.lab.sandbox import Result, Sandbox, wait_until
from tests.lab.web import request, tls_client

_idle_sites = []


@dataclass
class Run(Result):
    report_dir: Path | None

    @property
    def report(self):
        return self._parsed("report.json")

    @property
    def snapshot(self):
        return self._parsed("snapshot.json")

    def _parsed(self, name):
        path = self.report_dir / name
        assert path.exists(), f"The run wrote no {name}:\n{self.output}"
        return json.loads(path.read_text())


@contextmanager
def running(cluster):
    """Boot a cluster in a sandbox that no other cluster is using."""
    sandbox, api = _idle_sites.pop() if _idle_sites else _new_site()
    with ExitStack() as cleanup:
        yield LiveCluster(cluster, sandbox, api, cleanup)
    _idle_sites.append((sandbox, api))


def _new_site():
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox, api_server.ApiServer(sandbox)


class LiveCluster:
    def __init__(self, cluster, sandbox, api, cleanup):
        self.cluster = cluster
        self._sandbox = sandbox
        self._api = api
        self._cleanup = cleanup
        self.folder = Path(tempfile.mkdtemp(dir=sandbox.folder, prefix=""))
        cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)  # ssh removes its sockets meanwhile.
        self.home = self.folder / "home"
        self.inventory = self.folder / "inventory" / "hosts"

        self._start_mirrors()
        self._boot_hosts()
        self._publish()
        self._open_api()
        cleanup.enter_context(serving_public_registries(sandbox, cluster, self.folder))
        if cluster.registry:
            self.registry_log = cleanup.enter_context(serving_images(sandbox, cluster.registry, self.folder / "images"))
        self._wait_for_etcd()

    def playbook(self, playbook, *arguments, extra_vars=None, **options):
        """Run a playbook, by name or path. An extra variable set to None is left out."""
        report_dir = Path(tempfile.mkdtemp(dir=self.folder, prefix="run-"), "report")
        variables = {"preflight_report_dir": report_dir, **(extra_vars or {})}
        variables = {name: value for name, value in variables.items() if value is not None}
        command = ["ansible-playbook", playbook, "--extra-vars", json.dumps(variables, default=str), *arguments]
        result = self.on_controller(command, **options)
        chosen_dir = variables.get("preflight_report_dir")
        return Run(result.status, result.output, chosen_dir and Path(chosen_dir))

    def preflight(self, phase="upgrade", **settings):
        """Run a before_* playbook for the cluster's target. `settings` are preflight_* variables without the prefix."""
        settings = {"target": self.cluster.target.release, **settings}
        variables = {f"preflight_{name}": value for name, value in settings.items()}
        return self.playbook(f"ocp_upgrade.checks.before_{phase}", extra_vars=variables)

    def adhoc(self, pattern, module, args="", *arguments, **options):
        return self.on_controller(["ansible", pattern, "-m", module, "-a", args, *arguments], **options)

    def on_controller(self, command, controller=DEFAULT_CONTROLLER, env=None, pipelining=True, cwd=None):
        """Run a list of arguments, or shell text, where `ansible` is that controller and knows the inventory."""
        variables = environment(controller, self.home, self.inventory, pipelining) | (env or {})
        return self._sandbox.run(command, variables, cwd or self.inventory.parent)

    @contextmanager
    def in_background(self, command, controller=DEFAULT_CONTROLLER, pipelining=True):
        """Start a command as a terminal would. Yields a function that signals its processes: INT is Ctrl-C."""
        pid_file = self.folder / "background.pid"
        start = ["env", "--default-signal=INT", "setsid", "sh", "-c", f'echo $$ > {pid_file}; exec "$@"', "sh"]
        variables = environment(controller, self.home, self.inventory, pipelining)
        process = self._sandbox.spawn(start + command, variables, stdout=DEVNULL, stderr=DEVNULL)
        try:
            yield lambda signal: self._sandbox.run(f"kill -{signal} -- -$(cat {pid_file})").checked()
        finally:
            self._sandbox.run(f"kill -KILL -- -$(cat {pid_file})")
            process.wait()

    def drop_connections(self):
        """Close every ssh connection that the controller holds open."""
        self._sandbox.run(f'for each in {self.home}/.ansible/cp/*; do ssh -O exit -S "$each" host; done').checked()

    @contextmanager
    def as_controller(self):
        """Let an Ansible inside this process, such as pytest-ansible's, reach the hosts."""
        variables = environment(DEFAULT_CONTROLLER, self.home, self.inventory, pipelining=True)
        with self._sandbox.network(), patch.dict(os.environ, variables):
            yield

    def on_host(self, name, command):
        """Run a list of arguments, or shell text, as root and without ssh."""
        return self._machine(name).run(command)

    def resize_disk(self, name, free_mb):
        """Shrink a running host's disk until only this much is free."""
        disk = self.folder / "disks" / self.cluster.host(name).id
        used = shutil.disk_usage(self._sandbox.path(disk)).used
        self._sandbox.run(["mount", "-o", f"remount,size={used + free_mb * 10**6}", disk]).checked()

    def root_of(self, name):
        return self._machine(name).namespaces.path("/")

    def file_hashes(self, name):
        return self._machine(name).file_hashes()

    def processes(self, name):
        return self._machine(name).processes()

    def oc(self, *arguments):
        """Run oc as an administrator whom the cluster's faults do not affect."""
        variables = {"KUBECONFIG": str(self._api.kubeconfig), "HOME": str(self.folder)}
        return self._sandbox.run([TOOLS / "kube/bin/oc", *arguments], variables)

    def store_pods(self, manifests):
        self._api.store_pods(manifests)

    def api_requests(self):
        return self._api.requests()

    def refresh(self):
        """Apply changes to the cluster's files, rpms, repositories, API objects and inventory."""
        urls = self._serve_repositories()
        for host in self.cluster.hosts:
            self._machines[host.id].update(host_tree(self.cluster, host, urls))
        self._publish()

    def serve_api(self, name):
        """Let a master that was booted with its API down answer."""
        door = (self.cluster.host(name).address, API_PORT)
        self._cleanup.enter_context(relaying(self._machine(name).namespaces, door, self._sandbox, api_server.ADDRESS))

    def _machine(self, name):
        return self._machines[self.cluster.host(name).id]

    def _start_mirrors(self):
        certificate, key = write_pair(Certificate(GATEWAY, SITE_SIGNER, names=(GATEWAY,)), self.folder)
        tls = Tls(certificate, key, client_ca=write_pair(authority(SITE_SIGNER), self.folder)[0])
        with self._sandbox.network():
            self.mirror = self._cleanup.enter_context(Mirror(GATEWAY, 80))
            self.entitled_mirror = self._cleanup.enter_context(Mirror(GATEWAY, 443, tls))

    def _serve_repositories(self):
        urls = {}
        for name, repository in self.cluster.repositories.items():
            mirror = self.entitled_mirror if repository.entitled else self.mirror
            build = rpms.large_repository if repository.large else rpms.repository
            urls[name] = mirror.serve(name, build(repository.rpms), repository.fault)
        return urls

    def _boot_hosts(self):
        urls, disks = self._serve_repositories(), self.folder / "disks"
        mounts = [f"mount --mkdir -t tmpfs -o size={h.disk_gb}G disk {disks}/{h.id}" for h in self.cluster.hosts]
        self._sandbox.run("\n".join([f"mount --mkdir -t tmpfs disks {disks}", *mounts])).checked()
        # The kernel removes a dead host's link in its own time, and the next cluster has the same addresses.
        self._cleanup.callback(self._sandbox.run, f"umount --lazy {disks}; ip neigh flush all; ip link delete group 1")
        self._machines = {}
        for host in self.cluster.hosts:
            machine = Machine(self._sandbox, disks / host.id, host, host_tree(self.cluster, host, urls))
            self._cleanup.callback(machine.stop)
            self._machines[host.id] = machine
        for machine in self._machines.values():
            machine.wait()

    def _publish(self):
        write_home(self.cluster, self.home)
        if self.cluster.shortcuts:
            shortcuts.add_to_home(self.home, self._sandbox)
        write_inventory(self.cluster, self.inventory)
        self._load_api()

    def _load_api(self):
        nodes = [host.node.manifest() for host in self.cluster.hosts if host.node]
        self._api.load(nodes + self.cluster.api_objects)

    def _open_api(self):
        self._api.forget_requests()
        serving = [host for host in self.cluster.group("masters") if not (host.down or host.api_down)]
        if self.cluster.api_down or not serving:
            return
        doors = {GATEWAY: self._sandbox} | {host.address: self._machines[host.id].namespaces for host in serving}
        for address, namespaces in doors.items():
            self._cleanup.enter_context(relaying(namespaces, (address, API_PORT), self._sandbox, api_server.ADDRESS))

    def _wait_for_etcd(self):
        members = [host for host in self.cluster.hosts if runs_etcd(host)]
        if 2 * len(members) <= len(self.cluster.group("etcd")):
            return  # Without a quorum it will never be healthy.
        tls = tls_client(ETCD_SIGNER, Certificate("etcd-client", ETCD_SIGNER), self.folder)
        for host in members:
            url = f"https://{host.address}:2379/health"
            wait_until(lambda url=url: request(self._sandbox, "GET", url, tls=tls).status == 200, url)
