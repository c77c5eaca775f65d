"""The size of what a baseline keeps of 50,000 pods, and the time to count them. The lists come from memory."""

import json
import time

from plugins.module_utils.api.reads._working import working

PODS = 50_000


class Lists:
    """Every application has a DeploymentConfig, and the first `exposed` also have a service, a route and a claim."""

    seat = None

    def __init__(self, replicas, projects, exposed):
        self._replicas, self._projects, self._exposed = replicas, projects, exposed

    def items(self, path, selector=None):
        kind, applications = path.rpartition("/")[2], PODS // self._replicas
        numbers = {"pods": [*range(applications)] * self._replicas, "deploymentconfigs": range(applications)}
        numbers |= dict.fromkeys(("services", "endpoints", "routes", "persistentvolumeclaims"), range(self._exposed))
        return map(self._object, numbers.get(kind, ()), [kind] * PODS)

    def _object(self, number, kind):
        name, true = f"application-{number}", {"status": "True"}
        labels, owner = {"deploymentconfig": name}, {"kind": "ReplicationController", "name": name, "controller": True}
        metadata = {"name": name, "namespace": f"team-project-{number % self._projects}", "labels": labels}
        status = {"phase": "Running" if kind == "pods" else "Bound", "conditions": [true | {"type": "Ready"}]}
        return {
            "metadata": metadata | {"ownerReferences": [owner]},
            "spec": {"replicas": self._replicas, "selector": labels},
            "status": status | {"ingress": [{"conditions": [true | {"type": "Admitted"}]}]},
            "subsets": [{"addresses": [{"ip": "10.128.0.2"}]}],
        }


def run():
    for replicas, projects, exposed in ((4, 2500, 10_000), (1, 5000, 10_000)):
        started = time.process_time()
        answer = working(Lists(replicas, projects, exposed), True)
        seconds, size = time.process_time() - started, len(json.dumps(answer)) / 1e6
        assert not answer["short"]
        print(f"{PODS // replicas} controllers in {projects} projects: {size:.2f} MB, {seconds:.1f} s of CPU")
