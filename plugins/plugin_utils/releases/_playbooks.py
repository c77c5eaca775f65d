# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where each release's openshift-ansible keeps the playbooks that advice names."""

from enum import Enum

from ._versions import Version


class Job(Enum):
    REDEPLOY = "redeploys the certificates"
    REDEPLOY_ETCD = "redeploys etcd's certificates"
    REDEPLOY_ETCD_CA = "redeploys etcd's certificate authority"
    REDEPLOY_MASTERS = "redeploys the masters' certificates"
    REDEPLOY_NODES = "redeploys the nodes' certificates"
    REDEPLOY_ROUTER = "redeploys the router's certificate"
    ADD_NODES = "adds nodes"


# Each job's path up to 3.7, and its path from 3.9 on.
_PATHS = {
    Job.REDEPLOY: ("openshift-cluster/redeploy-certificates", "redeploy-certificates"),
    Job.REDEPLOY_ETCD: ("openshift-cluster/redeploy-etcd-certificates", "openshift-etcd/redeploy-certificates"),
    Job.REDEPLOY_ETCD_CA: ("openshift-cluster/redeploy-etcd-ca", "openshift-etcd/redeploy-ca"),
    Job.REDEPLOY_MASTERS: ("openshift-cluster/redeploy-master-certificates", "openshift-master/redeploy-certificates"),
    Job.REDEPLOY_NODES: ("openshift-cluster/redeploy-node-certificates", "openshift-node/redeploy-certificates"),
    Job.REDEPLOY_ROUTER: (
        "openshift-cluster/redeploy-router-certificates",
        "openshift-hosted/redeploy-router-certificates",
    ),
    Job.ADD_NODES: ("openshift-node/scaleup", "openshift-node/scaleup"),
}


def playbook_for(job: Job, release: Version) -> str:
    """Return the playbook's path in that release. From 3.10, no playbook redeploys only the nodes' certificates."""
    old, new = _PATHS[Job.REDEPLOY if job is Job.REDEPLOY_NODES and release >= (3, 10) else job]
    return f"playbooks/{new}.yml" if release >= (3, 9) else f"playbooks/byo/{old}.yml"
