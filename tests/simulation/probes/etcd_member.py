from plugins.module_utils.host._probe import ProbeError, or_error
from plugins.module_utils.probes import _etcd_member as _etcd
from tests.lab.machine import runs_etcd


def answer(cluster, host, request):
    has_authority = all(host.files.get(path) for path in _etcd.AUTHORITY)
    return _health(cluster, host) | {
        "server_names": or_error(_etcd.server_names),
        "has_authority": has_authority,
        "tuning": _etcd.tuning(_etcd.read_etcd_conf()),
    }


def _health(cluster, host):
    """The members are the hosts that have etcd's files, whatever the inventory says."""
    url = _etcd.own_url(_etcd.read_etcd_conf())
    if not runs_etcd(host):
        error = ProbeError("unreachable", f"etcd at {url} does not answer: Connection refused").as_data()
        return {"url": url, "healthy": error, "members": None}
    if getattr(host.files["/etc/etcd/peer.crt"], "days", -1) < 0:
        error = ProbeError("tls", f"etcd at {url} does not answer: bad certificate").as_data()
        return {"url": url, "healthy": error, "members": None}
    hosts = [each for each in cluster.hosts if each.files.get(_etcd.CONFIG)]
    quorum = 2 * sum(map(runs_etcd, hosts)) > len(hosts)
    members = [{"name": each.fqdn, "url": f"https://{each.address}:2379", "healthy": runs_etcd(each)} for each in hosts]
    return {"url": url, "healthy": quorum, "members": members if quorum else None}
