from unittest.mock import patch

from plugins.module_utils.host._probe import ProbeError
from plugins.module_utils.probes import _etcd_member
from tests.lab.machine import runs_etcd


def answer(cluster, host, request):
    """The members are the hosts that have etcd's files, whatever the inventory says."""
    members = {f"https://{each.address}:2379": each for each in cluster.hosts if each.files.get(_etcd_member.CONFIG)}

    def get(client, url, path):
        if not runs_etcd(members.get(url, host)):
            raise ProbeError("unreachable", f"etcd at {url} does not answer: Connection refused")
        if getattr(host.files["/etc/etcd/peer.crt"], "days", -1) < 0:
            raise ProbeError("tls", f"etcd at {url} does not answer: bad certificate")
        if path == "/health":
            return {"health": 2 * sum(map(runs_etcd, members.values())) > len(members)}
        if path == "/version":
            return {"etcdserver": "3.2.22", "etcdcluster": "3.2.0"}
        return {"members": [{"name": each.fqdn, "clientURLs": [url]} for url, each in members.items()]}

    with patch.object(_etcd_member._Client, "get", get):
        return _etcd_member.probe(request, None)
