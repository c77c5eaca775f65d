"""A cluster with one change to the files that a master or a node loads, and our verdict on it."""

from collections.abc import Callable
from dataclasses import dataclass

import yaml

from tests.lab.healthy import healthy
from tests.lab.openshift import scheduler
from tests.lab.openshift.layout import MASTER, MASTER_CONFIG
from tests.lab.openshift_apis import find
from tests.simulation.verdict import judged

API, CONTROLLERS, KUBELET = "api", "controllers", "kubelet"
STARTED, REFUSED = "started", "refused"
SCHEDULER_POLICY = f"{MASTER}/scheduler.json"
# These are the checks that say whether a program will start.
CHECKS = "host.*_starts,host.node_group,host.scheduler,host.identity_providers,certificates.readable"

_SOURCES = {"3.7": "3.6", "3.9": "3.7", "3.10": "3.9", "3.11": "3.10"}


class Files:
    """What a change may edit."""

    def __init__(self, cluster):
        self.on_master = cluster.host("master1").files
        self.master = self.on_master[MASTER_CONFIG]
        self.kubernetes = self.master["kubernetesMasterConfig"]
        self.providers = self.master["oauthConfig"]["identityProviders"]
        self.policy = self.on_master[SCHEDULER_POLICY] = scheduler.policy(cluster.target)
        self.group = None

    def arguments(self, program):
        if program == "kubelet":
            return self.group["kubeletArguments"]
        key = f"{program}Arguments"
        self.kubernetes[key] = self.kubernetes[key] or {}
        return self.kubernetes[key]


@dataclass(frozen=True)
class Configuration:
    release: str
    name: str
    programs: tuple[str, ...]  # Those that read what the change edits.
    change: Callable  # It takes Files, and may return words for what it did.

    @property
    def id(self):
        return f"{self.release}/{self.name}"

    def changed(self, deployment="origin"):
        """Return the cluster before its upgrade, its files, and the change in words."""
        of_nodes = KUBELET in self.programs
        cluster = healthy(_SOURCES[self.release], self.release, deployment, control_plane_done=of_nodes)
        files = Files(cluster)
        if not of_nodes:
            return cluster, files, self.change(files) or ""
        stored = find(cluster, "ConfigMap", "node-config-compute")["data"]
        files.group = yaml.load(stored["node-config.yaml"], yaml.CSafeLoader)
        words = self.change(files) or ""
        stored["node-config.yaml"] = yaml.dump(files.group, Dumper=yaml.CSafeDumper)
        return cluster, files, words

    def blocked_by(self):
        phase = "nodes" if KUBELET in self.programs else "control_plane"
        rows = judged(self.changed()[0], phase=phase, checks=CHECKS)["results"]
        return sorted({row["check"] for row in rows if row["status"] in ("fail", "unknown")})
