"""A real kube-apiserver. It takes seconds to start, so one serves cluster after cluster."""

import json
from base64 import b64encode

from tests.lab import openshift_apis
from tests.lab.addresses import GATEWAY, host_address
from tests.lab.contents import Kubeconfig, rendered
from tests.lab.paths import TOOLS
from tests.lab.pki import OPENSHIFT_SIGNER, Certificate, authority, write_pair
from tests.lab.sandbox import wait_until
from tests.lab.web import request, tls_client

ADDRESS = ("127.0.0.1", 6443)

_URL = "https://{}:{}".format(*ADDRESS)
_STORE = "http://127.0.0.1:2379"
_OWN_USER = Certificate("lab", organization="system:masters")
_STORE_FOLDERS = {"Namespace": "namespaces", "Service": "services/specs"}
_OWN_NAMESPACES = ("default", "kube-node-lease", "kube-public", "kube-system")
_SELDOM_COLLECTING = {"GOGC": "400", "GOMAXPROCS": "1"}
_AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["ResponseStarted", "ResponseComplete"],
    "rules": [{"level": "None", "users": ["system:apiserver", _OWN_USER.common_name]}, {"level": "Metadata"}],
}


def with_namespaces(manifests):
    """These objects, after the namespaces that they are in and do not describe."""
    described = {each["metadata"]["name"] for each in manifests if each["kind"] == "Namespace"}
    implied = {each["metadata"].get("namespace") for each in manifests if not _as_stored(each)} - described - {None}
    return [openshift_apis.manifest("Namespace", name) for name in sorted(implied)] + manifests


class ApiClient:
    """Asks an API server in a sandbox, as an administrator whom the cluster's faults do not affect."""

    def __init__(self, sandbox, url, folder):
        self._sandbox = sandbox
        self._url = url
        self._tls = tls_client(OPENSHIFT_SIGNER, _OWN_USER, folder)
        self._resources = {}

    def create(self, manifest):
        collection = self.collection(manifest)
        created = self.call("POST", collection, manifest).json()
        # Kubernetes' other kinds drop the status that they are made with.
        if "status" in manifest and manifest["kind"] not in ("Node", *openshift_apis.KINDS):
            path = f"{collection}/{created['metadata']['name']}/status"
            self.call("PUT", path, created | {"status": manifest["status"]}).json()

    def collection(self, manifest):
        version, kind = manifest["apiVersion"], manifest["kind"]
        root = f"/apis/{version}" if "/" in version else f"/api/{version}"
        if (root, kind) not in self._resources:
            wait_until(lambda: self._discover(root, kind), f"{kind} in {root}")  # A custom kind takes a moment.
        resource = self._resources[root, kind]
        scope = f"/namespaces/{manifest['metadata'].get('namespace', 'default')}" if resource["namespaced"] else ""
        return f"{root}{scope}/{resource['name']}"

    def _discover(self, root, kind):
        answer = self.call("GET", root)
        resources = answer.json()["resources"] if answer.status == 200 else []
        self._resources |= {(root, entry["kind"]): entry for entry in resources if "/" not in entry["name"]}
        return (root, kind) in self._resources

    def call(self, method, path, body=None):
        return request(self._sandbox, method, self._url + path, body, self._tls)


class ApiServer(ApiClient):
    def __init__(self, sandbox):
        self._folder = sandbox.folder / "api"
        self._folder.mkdir()
        super().__init__(sandbox, _URL, self._folder)
        self._audit_log = self._folder / "audit.log"
        self._audit_start = 0
        self.kubeconfig = self._folder / "lab.kubeconfig"
        self.kubeconfig.write_bytes(rendered(self.kubeconfig.name, Kubeconfig(_URL, _OWN_USER)).content)

        with open(self._folder / "servers.log", "w") as log:
            self._processes = [
                sandbox.spawn(command, _SELDOM_COLLECTING, stdout=log, stderr=log)
                for command in (self._store_command(), self._command())
            ]
        wait_until(lambda: self.call("GET", "/healthz").status == 200, "the API server")
        wait_until(lambda: self.call("GET", "/api/v1/namespaces/default").status == 200, "the default namespace")
        self._serve_openshift_kinds()
        self._empty_revision = int(self._store("range", key=_base64("/"))["header"]["revision"])

    def load(self, manifests):
        """Replace every object that was made since the server started."""
        # Deleting through the API would wait for controllers, and none runs here.
        everything = {"key": _base64("/registry/"), "range_end": _base64("/registry0")}
        added = self._store("range", **everything, keys_only=True, min_create_revision=self._empty_revision + 1)
        for entry in added.get("kvs", []):
            self._store("deleterange", key=entry["key"])
        self._resources.clear()
        for manifest in with_namespaces(manifests):
            if _as_stored(manifest):
                self._store("put", key=_base64(_key(manifest)), value=_base64(json.dumps(manifest)))
            elif manifest["kind"] != "Namespace" or manifest["metadata"]["name"] not in _OWN_NAMESPACES:
                self.create(manifest)

    def store_pods(self, manifests):
        """Straight into etcd, in as few transactions as it allows. The API would take minutes for 50,000."""
        for start in range(0, len(manifests), 128):
            puts = [
                {
                    "key": _base64("/registry/pods/{namespace}/{name}".format(**pod["metadata"])),
                    "value": _base64(json.dumps(pod)),
                }
                for pod in manifests[start : start + 128]
            ]
            assert self._store("txn", success=[{"request_put": put} for put in puts])["succeeded"]

    def requests(self):
        """What others than the lab have asked since forget_requests(), such as "list /api/v1/nodes?limit=500"."""
        events = map(json.loads, self._audit_log.read_bytes()[self._audit_start :].splitlines())
        return [f"{event['verb']} {event['requestURI']}" for event in events]

    def forget_requests(self):
        self._audit_start = self._audit_log.stat().st_size

    def _serve_openshift_kinds(self):
        for definition in openshift_apis.definitions():
            self.create(definition)
        for name, kind in openshift_apis.KINDS.items():
            self.collection(openshift_apis.manifest(name, "any"))
            registration = f"/apis/apiregistration.k8s.io/v1/apiservices/v1.{kind.group}"
            wait_until(lambda path=registration: self.call("GET", path).status == 200, kind.group)

    def _store_command(self):
        data = self._folder / "store"
        self._sandbox.run(["mount", "--mkdir", "-t", "tmpfs", "store", data]).checked()
        urls = [f"--{kind}-client-urls={_STORE}" for kind in ("listen", "advertise")]
        return [TOOLS / "kube/bin/etcd", f"--data-dir={data}/etcd", *urls]

    def _command(self):
        masters = [name for index in range(9) for name in (f"master{index + 1}", host_address(index))]
        serving = Certificate("api", names=(ADDRESS[0], "localhost", GATEWAY, "*.example.com", *masters))
        certificate, key = write_pair(serving, self._folder)
        client_authority, _ = write_pair(authority(), self._folder)
        policy = self._folder / "audit-policy.json"
        policy.write_text(json.dumps(_AUDIT_POLICY))
        self._audit_log.touch()
        return [
            TOOLS / "kube/bin/kube-apiserver",
            f"--etcd-servers={_STORE}",
            f"--bind-address={ADDRESS[0]}",
            f"--secure-port={ADDRESS[1]}",
            f"--advertise-address={GATEWAY}",
            "--insecure-port=0",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            f"--client-ca-file={client_authority}",
            "--authorization-mode=RBAC",
            "--disable-admission-plugins=NamespaceLifecycle,ServiceAccount,TaintNodesByCondition",
            "--service-cluster-ip-range=172.30.0.0/16",
            "--watch-cache=false",
            f"--audit-policy-file={policy}",
            f"--audit-log-path={self._audit_log}",
        ]

    def _store(self, operation, **arguments):
        return request(self._sandbox, "POST", f"{_STORE}/v3/kv/{operation}", arguments).json()


def _as_stored(manifest):
    return openshift_apis.AS_STORED in manifest["metadata"].get("annotations", {})


def _key(manifest):
    kind, metadata = openshift_apis.KINDS.get(manifest["kind"]), manifest["metadata"]
    folder = f"{kind.group}/{kind.plural}" if kind else _STORE_FOLDERS[manifest["kind"]]
    return "/".join(filter(None, ["/registry", folder, metadata.get("namespace"), metadata["name"]]))


def _base64(text):
    return b64encode(text.encode()).decode()
