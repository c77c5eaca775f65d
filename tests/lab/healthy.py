"""Clusters that are ready for their upgrade, and the ordinary ways in which they change."""

from hashlib import md5
from itertools import pairwise

from tests.lab import releases
from tests.lab.addresses import LOAD_BALANCER, REGISTRY, host_address
from tests.lab.cluster import Cluster, Host, Registry, Repository
from tests.lab.contents import File
from tests.lab.history import age_certificates, apply_upgrade
from tests.lab.installation import Installation, node_group
from tests.lab.openshift.layout import MASTER, MASTER_CONFIG
from tests.lab.openshift.master_config import identity_provider
from tests.lab.openshift.node_config import config_maps
from tests.lab.openshift_apis import hosted_objects, update_images
from tests.lab.public_registries import MONITORING_IMAGES
from tests.lab.releases import ENTERPRISE, Build


def healthy(
    source="3.9",
    target="3.10",
    deployment=ENTERPRISE,
    masters=1,
    nodes=1,
    etcd="colocated",
    install="rpm",
    python="3",
    control_plane_done=False,
    domain="example.com",
    installed=None,
):
    """Describe a cluster on `source` whose inventory and repositories are set for `target`.

    source, target: a release, such as "3.5", or a full version.
    etcd: "colocated", "containerized" (on the masters too), "separate" or "embedded".
    install: "rpm", "containerized" or "atomic".
    domain: "" gives short names throughout.
    installed: an earlier release, from which the cluster has been upgraded step by step. Its users are in htpasswd.
        Of several nodes, the last was added on `source`.
    """
    old, new = Build.named(deployment, source), Build.named(deployment, target)
    cluster = Cluster(old.earlier() if old == new else old, new, etcd, install, python, domain)
    cluster.installed = Build.named(deployment, installed) if installed else cluster.source
    cluster.vars = _inventory_vars(cluster, masters)
    cluster.repositories = _repositories(cluster)
    if new.minor >= 10:
        cluster.api_objects = config_maps(cluster.source if cluster.source.minor >= 10 else new)

    master_groups = ["masters", "nodes", *(["etcd"] if etcd in ("colocated", "containerized") else [])]
    for prefix, count, groups in (
        ("master", masters, master_groups),
        ("etcd", masters if etcd == "separate" else 0, ["etcd"]),
        ("node", nodes, ["nodes"]),
    ):
        for number in range(1, count + 1):
            add_host(cluster, f"{prefix}{number}", groups)
    for host in cluster.hosts:
        build = new if control_plane_done and host.groups != ["nodes"] else cluster.source
        if installed and not (nodes > 1 and host is cluster.hosts[-1]):
            _live_through(cluster, host, releases.path(cluster.installed, build))
        else:
            reinstall(cluster, host, build)
    if installed:
        use_htpasswd(cluster)
    cluster.api_objects += hosted_objects(cluster, new if control_plane_done else cluster.source)
    return cluster


def add_host(cluster, host_id, groups):
    """Add a host that has its repositories and no OpenShift, as one in [new_nodes] or [lb] has."""
    fqdn = f"{host_id}.{cluster.domain}".rstrip(".")
    machine_id = md5(host_id.encode()).hexdigest()
    host = Host(host_id, fqdn, fqdn, fqdn, host_address(len(cluster.hosts)), machine_id, list(groups), cluster.python)
    host.install(*releases.SYSTEM_RPMS)
    if cluster.install == "atomic":
        host.files["/run/ostree-booted"] = ""
        host.install(releases.ATOMIC)
    else:
        retired = _retired_repositories(cluster)
        host.repositories = [name for name in cluster.repositories if name not in retired]
    if cluster.target.minor >= 10 and {"nodes", "new_nodes"} & set(groups):
        host.vars["openshift_node_group_name"] = node_group(host)
    cluster.hosts.append(host)
    return host


def upgrade(cluster, host):
    """Bring one host to the target, as a successful upgrade of it would."""
    registered = host.node
    apply_upgrade(Installation(cluster, host, cluster.source), Installation(cluster, host, cluster.target))
    if registered and host.node:  # An upgrade keeps the Node, and only adds labels.
        host.node.labels, host.node.taints = host.node.labels | registered.labels, registered.taints
    if "masters" in host.groups:
        update_images(cluster)


def reinstall(cluster, host, build):
    """Start a host afresh on a build, for the groups and names that it has now."""
    host.files = {path: entry for path, entry in host.files.items() if path == "/run/ostree-booted"}
    host.rpms = {name: rpm for name, rpm in host.rpms.items() if rpm in [*releases.SYSTEM_RPMS, releases.ATOMIC]}
    host.node = None
    _apply(Installation(cluster, host, build))


def use_htpasswd(cluster):
    """Let users log in who were added to the masters' htpasswd by hand."""
    kind, path = "HTPasswdPasswordIdentityProvider", f"{MASTER}/htpasswd"
    provider = {"name": "htpasswd_auth", "login": "true", "challenge": "true", "kind": kind}
    cluster.vars["openshift_master_identity_providers"] = [
        provider | ({"filename": path} if cluster.target.minor < 10 else {})
    ]
    cluster.vars["openshift_master_manage_htpasswd"] = False
    for master in cluster.group("masters"):
        master.files[MASTER_CONFIG]["oauthConfig"]["identityProviders"] = [
            identity_provider("htpasswd_auth", kind, file=path)
        ]
        master.files[path] = File("alice:$apr1$lab$0000000000000000000000\n", 0o600)


def add_registry(cluster, images):
    """Make the cluster pull from a private registry that holds these images, and give its hosts skopeo."""
    registry = cluster.registry = Registry(list(images))
    prefix = "openshift3/ose" if cluster.target.enterprise else "openshift/origin"
    cluster.vars["oreg_url"] = f"{REGISTRY}/{prefix}-${{component}}:${{version}}"
    cluster.vars |= {"oreg_auth_user": registry.user, "oreg_auth_password": registry.password}
    for host in cluster.hosts:
        host.install(releases.SKOPEO)
    return registry


def images_of_3_11():
    """What an enterprise cluster on rpms needs of the last build of 3.11."""
    parts = ("pod", "deployer", "haproxy-router", "docker-registry", "control-plane")
    parts += ("web-console", "console", "service-catalog", "template-service-broker", "cluster-monitoring-operator")
    parts += ("node", "ansible-service-broker", "docker-builder", "recycler", "metrics-server")
    return [
        *(f"openshift3/{name}:v3.11" for name in MONITORING_IMAGES),
        *(f"openshift3/ose-{part}:v3.11" for part in parts),
        "openshift3/registry-console:v3.11",
        "rhel7/etcd:3.2.32",
    ]


def _live_through(cluster, host, builds):
    reinstall(cluster, host, builds[0])
    for before, after in pairwise(builds):
        apply_upgrade(Installation(cluster, host, before), Installation(cluster, host, after))
    age_certificates(cluster, host)


def _retired_repositories(cluster):
    """Enterprise's are switched at each upgrade. Origin's installer adds the next one, and leaves the others on."""
    if cluster.installed != cluster.source and not cluster.target.enterprise:
        return set()
    earlier = {build.repository_id for build in releases.path(cluster.installed, cluster.source)}
    return earlier - {cluster.target.repository_id}


def _apply(installation):
    host = installation.host
    host.install(*installation.rpms())
    host.files |= installation.files()
    host.images = installation.images()
    host.excludes = installation.excludes()
    host.node = installation.node()


def _inventory_vars(cluster, masters):
    target = cluster.target
    variables = {
        "openshift_deployment_type" if target.minor >= 6 else "deployment_type": target.deployment,
        "openshift_release": f"v{target.release}",
    }
    if not target.enterprise:
        variables["openshift_enable_origin_repo"] = False  # Its address is dead, and the lab serves its own.
    if target.minor <= 4:
        variables["openshift_master_default_subdomain"] = "apps.example.com"
    if masters > 1:
        variables["openshift_master_cluster_method"] = "native"
        variables["openshift_master_cluster_hostname"] = LOAD_BALANCER
    if cluster.install == "atomic" or (cluster.install == "containerized" and cluster.source.minor < 10):
        variables |= {"containerized": True, "openshift_image_tag": f"v{target.version}"}
    if target.enterprise and target.minor >= 11:
        variables |= {"oreg_auth_user": "puller", "oreg_auth_password": "lab-registry-password"}
    return variables


def _repositories(cluster):
    source, target = cluster.source, cluster.target
    base, extras = ("rhel-7-server-rpms", "rhel-7-server-extras-rpms") if target.enterprise else ("base", "extras")
    repositories = {
        base: Repository(list(releases.BASE_REPOSITORY)),
        extras: Repository(list(releases.EXTRAS_REPOSITORY)),
    }
    transit = [Build.named(target.deployment, "3.8")] if (source.minor, target.minor) == (7, 9) else []
    for build in (*releases.path(cluster.installed, source), *transit, target):
        repositories.setdefault(build.repository_id, Repository([])).rpms += build.repository_rpms()
    return repositories
