"""An application as the API holds it: a controller, its pods, and a service, a route and a claim."""

from tests.lab.openshift_apis import deployment_config, manifest, service
from tests.lab.workloads import pod

NO_NODE = "0/3 nodes are available: 3 node(s) didn't match node selector."


class Application:
    """No controller runs in the lab, so each method changes all that the controllers would."""

    def __init__(self, cluster, name="web", project="shop", replicas=2, kind="DeploymentConfig"):
        self._cluster, self.name, self.project, self._kind = cluster, name, project, kind
        self.controller = deployment_config(name, "shop/web:1", project)
        self.controller["status"] = {"replicas": replicas}
        if kind != "DeploymentConfig":
            spec = {"selector": {"matchLabels": {"app": name}}, "template": self.controller["spec"]["template"]}
            spec["template"]["metadata"] = {"labels": {"app": name}}
            self.controller |= {"apiVersion": "apps/v1", "kind": kind, "spec": spec}
        self.service = service(name, 8080, project, selector={"app": name})
        self.endpoints = manifest("Endpoints", name, project)
        admitted = {"routerName": "router", "conditions": [{"type": "Admitted", "status": "True"}]}
        self.route = manifest("Route", name, project, spec={"to": {"name": name}}, status={"ingress": [admitted]})
        request = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        self.claim = manifest("PersistentVolumeClaim", name, project, spec=request, status={"phase": "Bound"})
        self.pods, self._made = [], 0
        cluster.api_objects += [self.controller, self.service, self.endpoints, self.route, self.claim]
        self.scale(replicas)

    def scale(self, replicas):
        self.controller["spec"]["replicas"] = replicas
        self.replace_pods(replicas)

    def replace_pods(self, number, revision=1):
        self._remove(self.pods)
        self.pods = [self._new_pod(revision) for _ in range(number)]
        self._cluster.api_objects += self.pods
        self._write_endpoints()

    def unready(self, number=None, waiting=None, exit_code=None):
        """The pods' containers wait for this reason, or run without being ready."""
        state = {"waiting": {"reason": waiting, "message": "password=canary"}} if waiting else {"running": {}}
        container = {"name": "main", "image": "shop/web:1", "imageID": "", "ready": False, "state": state}
        container |= {"restartCount": 0, "lastState": {"terminated": {"exitCode": exit_code}} if exit_code else {}}
        for each in self.pods[:number]:
            each["status"] |= {"conditions": [{"type": "Ready", "status": "False"}], "containerStatuses": [container]}
        self._write_endpoints()

    def crash(self, number=None):
        self.unready(number, "CrashLoopBackOff", exit_code=1)

    def unschedulable(self):
        refusal = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": NO_NODE}
        for each in self.pods:
            del each["spec"]["nodeName"]
            each["status"] = {"phase": "Pending", "conditions": [refusal]}
        self._write_endpoints()

    def progress(self, reason, status="True"):
        self.controller["status"]["conditions"] = [{"type": "Progressing", "status": status, "reason": reason}]

    def delete(self):
        self._remove([self.controller, self.service, self.endpoints, self.route, self.claim, *self.pods])

    def _remove(self, objects):
        gone = set(map(id, objects))
        self._cluster.api_objects[:] = [each for each in self._cluster.api_objects if id(each) not in gone]

    def _new_pod(self, revision):
        self._made += 1
        owner, name, labels = {
            "DeploymentConfig": ("ReplicationController", f"{self.name}-{revision}", {"deploymentconfig": self.name}),
            "Deployment": ("ReplicaSet", f"{self.name}-7f9{revision}", {"pod-template-hash": f"39{revision}"}),
        }.get(self._kind, (self._kind, self.name, {}))
        host = self._cluster.group("nodes")[-1]
        made = pod(f"{name}-p{self._made}", host, labels | {"app": self.name}, self.project, owner=owner)
        made["metadata"]["ownerReferences"][0]["name"] = name
        return made

    def _write_endpoints(self):
        ready = [each for each in self.pods if {"type": "Ready", "status": "True"} in each["status"]["conditions"]]
        addresses = [{"ip": f"10.128.0.{number + 2}"} for number in range(len(ready))]
        self.endpoints["subsets"] = [{"addresses": addresses, "ports": [{"port": 8080}]}] if ready else []
