"""A cluster that follows a plan: it gets each hop's repositories, inventory and playbooks, as the plan names them."""

import json
from functools import reduce

from tests.lab import releases
from tests.lab.backups import own_backup
from tests.lab.cluster import Repository
from tests.lab.healthy import healthy, upgrade
from tests.lab.installation import Installation
from tests.lab.openshift import etcd, master
from tests.lab.openshift.layout import FACT_FILE, MASTER_CONFIG
from tests.lab.openshift.master_config import document
from tests.lab.openshift.node_config import config_maps, of_group
from tests.lab.openshift_apis import hosted_objects, manifest
from tests.lab.releases import Build


def at_rest(release, deployment=releases.ENTERPRISE, **description):
    """A cluster whose inventory and repositories are as its last upgrade left them. The later ones are disabled."""
    cluster = healthy(release, release, deployment, **description)
    current = cluster.source = cluster.target
    for host in cluster.hosts:
        host.rpms |= {rpm.name: rpm for rpm in Installation(cluster, host, current).rpms()}
    for minor in range(current.minor + 1, 12):
        build = Build.named(deployment, f"3.{minor}")
        cluster.repositories[build.repository_id] = Repository(build.repository_rpms())
    return cluster


def prepare(cluster, hop):
    """All that comes before the hop's first gate, but for the one-way steps."""
    cluster.source = cluster.target
    cluster.target = Build.named(cluster.source.deployment, hop["to"])
    for host in [*cluster.group("masters"), *cluster.group("etcd")]:
        host.files |= own_backup(hop["from"])
    for switch in hop["repositories"]["switches"]:
        for host in map(cluster.host, switch["hosts"]):
            host.repositories = [name for name in host.repositories + switch["enable"] if name not in switch["disable"]]
    for step in [step for edit in hop["inventory"] if not edit["check"] for step in edit["steps"]]:
        name, host = step["details"]["name"], step["details"]["host"]
        variables = cluster.host(host).vars if host else cluster.vars
        if step["kind"] == "set_variable":
            variables[name] = step["details"]["value"]
        else:
            del variables[name]
    chosen = {
        "openshift_pkg_version": f"-{cluster.target.version}",
        "openshift_image_tag": f"v{cluster.target.version}",
    }
    texts = [edit["text"] for edit in hop["inventory"]]
    cluster.vars |= {name: value for name, value in chosen.items() if f"Change {name}." in texts}
    if any("openshift_node_group.yml" in command for command in hop["commands"]):
        cluster.api_objects += _config_maps(cluster)


def _config_maps(cluster):
    groups = cluster.vars.get("openshift_node_groups")
    return [_config_map(cluster, group) for group in groups] if groups else config_maps(cluster.target)


def _config_map(cluster, group):
    """A proposed group is a stock one, with a number and with edits."""
    config = of_group(cluster.target, group["name"].rstrip("-0123456789"))
    for edit in group["edits"]:
        *parents, key = edit["key"].split(".")
        reduce(lambda part, name: part.setdefault(name, {}), parents, config)[key] = edit["value"]
    return manifest("ConfigMap", group["name"], "openshift-node", data={"node-config.yaml": json.dumps(config)})


def take_one_way_steps(cluster, hop):
    commands, masters = " ".join(hop["commands"]), cluster.group("masters")
    if "embedded2external.yml" in commands:
        cluster.etcd = "colocated"
        masters[0].groups.append("etcd")
        moved = Installation(cluster, masters[0], cluster.source)
        masters[0].install(cluster.source.etcd)
        masters[0].files = master.certificates(moved) | masters[0].files | etcd.files(moved)
        del masters[0].files[MASTER_CONFIG]["etcdConfig"]
        masters[0].files[MASTER_CONFIG]["etcdClientInfo"] = document(moved)["etcdClientInfo"]
    if "openshift-etcd/migrate.yml" in commands:
        for host in masters:
            arguments = host.files[MASTER_CONFIG]["kubernetesMasterConfig"]["apiServerArguments"]
            arguments["storage-backend"] = ["etcd3"]


def run_phase(cluster, phase):
    for host in cluster.hosts:
        if phase == "upgrade" or (host.groups == ["nodes"]) == (phase == "nodes"):
            host.files[FACT_FILE] = host.files.get(FACT_FILE) or {}  # A lost one is written anew.
            upgrade(cluster, host)
    if phase != "nodes":
        present = {_identity(each) for each in cluster.api_objects}
        cluster.api_objects += [
            each for each in hosted_objects(cluster, cluster.target) if _identity(each) not in present
        ]


def _identity(item):
    return item["kind"], item["metadata"].get("namespace"), item["metadata"]["name"]


def follow(cluster, plan, gate):
    """Yield each hop with the reports of its gates. `gate(**settings)` checks the cluster as it then stands."""
    for hop in plan["hops"]:
        prepare(cluster, hop)
        take_one_way_steps(cluster, hop)
        reports = []
        for phase in hop["phases"]:
            tools = {"installer_version": hop["installer"], "ansible_version": hop["ansible"]}
            reports.append(gate(phase=phase, target=hop["to"], **tools))
            run_phase(cluster, phase)
        yield hop, reports
