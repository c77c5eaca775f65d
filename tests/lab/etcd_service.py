"""A systemctl under which the lab's real etcd stops and starts: as its own unit, or as the node's static pod."""

from tests.lab.contents import File

_SYSTEMCTL = """\
#!/bin/sh
[ "$1" = --quiet ] && shift
[ -e /etc/origin/node/pods/etcd.yaml ] && runs_etcd='*-node' || runs_etcd='etcd*'
has_unit() { [ -f /etc/systemd/system/$1.service ] || [ -f /usr/lib/systemd/system/$1.service ]; }
case $1 in
  is-enabled) has_unit $2 ;;
  is-active) has_unit $2 && echo active ;;
  stop) case $2 in $runs_etcd) for pid in $(pidof etcd); do kill -KILL $pid; done; sleep 0.2 ;; esac ;;
  start) echo $2 >> /var/log/started
    case $2 in $runs_etcd) pidof etcd >/dev/null || (
      set -a; . /etc/etcd/etcd.conf; GOMAXPROCS=1
      setsid /opt/kube/bin/etcd --enable-v2 </dev/null >>/var/log/etcd.log 2>&1 &
    ) ;; esac ;;
esac
"""
_LOGIN = ("/etc/etcd/ca.crt", "/etc/etcd/peer.crt", "/etc/etcd/peer.key")


def give_etcd_service(cluster):
    for host in cluster.hosts:
        host.files["/usr/bin/systemctl"] = File(_SYSTEMCTL, 0o755)


def etcdctl(live, name, *arguments, api=3):
    flags = ("cacert", "cert", "key") if api == 3 else ("ca-file", "cert-file", "key-file")
    options = [f"--{flag}={path}" for flag, path in zip(flags, _LOGIN, strict=True)]
    options.append(f"--endpoints=https://{live.cluster.host(name).address}:2379")
    return live.on_host(name, ["env", f"ETCDCTL_API={api}", "/opt/kube/bin/etcdctl", *options, *arguments]).checked()
