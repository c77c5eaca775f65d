"""The lab is what the other tests take it for."""

import json

import pytest

from tests.lab.addresses import GATEWAY, REGISTRY
from tests.lab.controller import CONTROLLERS
from tests.lab.healthy import add_registry, healthy, upgrade
from tests.lab.installation import FACT_FILE
from tests.lab.live import running
from tests.lab.public_registries import withdraw
from tests.lab.registry import images_on_offer

ETCDCTL = "etcdctl --cacert /etc/etcd/ca.crt --endpoints https://etcd1.example.com:2379 --command-timeout 2s"
ETCD_LOGIN = "--cert /etc/etcd/peer.crt --key /etc/etcd/peer.key"


@pytest.fixture(scope="module")
def live():
    """One cluster for the tests that change nothing."""
    cluster = healthy(etcd="separate", nodes=2)
    cluster.host("node1").hostname = "node1"
    cluster.host("node2").python = "2.7"
    cluster.target_repository.entitled = True
    add_registry(cluster, ["openshift3/ose-node:v3.10"])
    with running(cluster) as live:
        yield live


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_every_controller_runs_a_command(live, controller):
    host = "node1.example.com" if controller == "latest" else "node2.example.com"

    run = live.adhoc(host, "command", "cat /etc/machine-id", controller=controller)

    assert live.cluster.host(host).machine_id in run.checked()


def test_pytest_ansible_reaches_the_hosts(live, ansible_hosts):
    results = ansible_hosts(live)["node1.example.com"].shell("hostname; hostname --fqdn")

    assert results["node1.example.com"]["stdout_lines"] == ["node1", "node1.example.com"]


def test_there_is_no_route_out(live):
    routes = json.loads(live.on_controller("ip -json route").checked())

    assert [route["dst"] for route in routes] == ["10.77.0.0/16"]


def test_oc_lists_the_nodes(live):
    names = live.on_host("master1", "oc get nodes --output=name").checked().split()

    assert names == [f"node/{name}.example.com" for name in ("master1", "node1", "node2")]
    assert "list /api/v1/nodes?limit=500" in live.api_requests()


def test_dnf_sees_the_target_only_past_the_excluder(live):
    query = "dnf --quiet repoquery --queryformat %{version} atomic-openshift-node"

    assert live.on_host("node1", query).checked().split() == []
    assert live.on_host("node1", f"{query} --disableexcludes=main").checked().split() == ["3.10.83"]
    assert live.cluster.host("node1").address in {request.client for request in live.entitled_mirror.requests}


def test_a_python_27_host_has_yum(live):
    script = "import yum; print(yum.YumBase().pkgSack.searchNames(['atomic-openshift-excluder'])[0].version)"

    assert live.on_host("node2", ["python", "-c", script]).checked() == "3.10.83\n"


def test_etcd_answers_only_to_a_client_certificate(live):

    assert "etcd1.example.com" in live.on_host("etcd1", f"{ETCDCTL} {ETCD_LOGIN} member list").checked()
    assert live.on_host("etcd1", f"{ETCDCTL} member list").status != 0


def test_skopeo_finds_only_the_registrys_images_and_only_with_the_password(live):
    def inspect(options, tag):
        return live.on_host("node1", f"skopeo inspect {options} docker://{REGISTRY}/openshift3/ose-node:{tag}")

    login = f"--creds {live.cluster.registry.user}:{live.cluster.registry.password}"
    assert json.loads(inspect(login, "v3.10").checked())["RepoTags"] == ["v3.10"]
    assert "manifest unknown" in inspect(login, "v3.11").output
    assert "unauthorized" in inspect("", "v3.10").output


@pytest.mark.parametrize(
    ("image", "login"),
    [
        ("docker.io/cockpit/kubernetes:latest", ""),
        ("quay.io/coreos/etcd:v3.2.22", ""),
        ("registry.access.redhat.com/openshift3/ose-pod:v3.10", ""),
        ("registry.redhat.io/openshift3/ose-pod:v3.10.83", "--creds puller:lab-registry-password"),
    ],
)
def test_skopeo_finds_a_public_image_until_it_is_withdrawn(live, image, login):
    assert image in images_on_offer(live.cluster)
    live.on_host("node1", f"skopeo inspect {login} docker://{image}").checked()
    assert (live.on_host("node1", f"skopeo inspect docker://{image}").status == 0) == (not login)

    withdraw(live.cluster, image)

    assert live.on_host("node1", f"skopeo inspect {login} docker://{image}").status != 0


def test_a_python_27_host_matches_names_as_rhel_7_does(live):
    script = f"""if True:
        import httplib, ssl
        tls = ssl.create_default_context(cafile="/etc/docker/certs.d/{REGISTRY}/ca.crt")
        tls.check_hostname = False
        httplib.HTTPSConnection("{GATEWAY}", 5000, context=tls).connect()"""

    assert "CertificateError" in live.on_host("node2", ["python", "-c", script]).output


def test_the_excluders_lift_and_restore_their_line(boot):
    live = boot(healthy())
    before = live.file_hashes("node1")

    live.on_host("node1", "atomic-openshift-excluder unexclude; atomic-openshift-docker-excluder unexclude").checked()
    assert live.on_host("node1", "atomic-openshift-excluder status").status == 1
    assert live.on_host("node1", "grep exclude= /etc/dnf/dnf.conf").output == "exclude=\n"
    assert live.file_hashes("node1") != before

    live.on_host("node1", "atomic-openshift-docker-excluder exclude; atomic-openshift-excluder exclude").checked()
    assert live.file_hashes("node1") == before


def test_dnf_installs_from_the_mirror(boot):
    cluster = healthy()
    cluster.host("node1").remove_excluders()
    live = boot(cluster)

    live.on_host("node1", "dnf --assumeyes install atomic-openshift-excluder").checked()

    assert live.on_host("node1", "rpm -qf --queryformat %{version} /usr/sbin/*-excluder").output == "3.10.83"


def test_hosts_fail_as_described(boot):
    cluster = healthy(nodes=4)
    cluster.host("node1").down = True
    cluster.host("node2").has_python = False
    cluster.host("node3").sudo = "refused"
    cluster.host("node4").sudo = "allowed"
    cluster.demote_admin()
    live = boot(cluster)

    lines = live.adhoc("node*", "command", "id --user", "--one-line").output.splitlines()

    answers = {line.split(".")[0]: line for line in lines}
    assert "UNREACHABLE" in answers["node1"]
    assert "/usr/bin/python: not found" in answers["node2"]
    assert "Missing sudo password" in answers["node3"]
    assert answers["node4"].endswith("(stdout) 0")
    assert "Forbidden" in live.on_host("master1", "oc get nodes").output


def test_the_api_holds_nothing_of_the_cluster_before():
    with running(healthy(nodes=2)) as live:
        assert "node-config-compute" in live.oc("get", "configmaps", "--namespace=openshift-node").checked()

    with running(healthy("3.6", "3.7", nodes=0)) as live:
        names = live.oc("get", "nodes,configmaps", "--namespace=openshift-node", "--output=name").checked()

    assert names.split() == ["node/master1.example.com"]


def test_refresh_applies_changes_to_a_running_cluster(boot):
    cluster = healthy()
    live = boot(cluster)
    upgrade(cluster, cluster.host("node1"))
    cluster.host("node1").files[FACT_FILE] = None

    live.refresh()

    assert live.on_host("node1", "rpm --query --queryformat %{version} atomic-openshift-node").output == "3.10.83"
    assert live.on_host("node1", ["test", "-e", FACT_FILE]).status == 1
    assert "v1.10.0" in live.oc("get", "node", "node1.example.com").checked()


def test_a_process_left_on_a_host_is_seen(boot):
    live = boot(healthy())
    assert live.processes("master1") == []

    live.on_host("master1", "setsid --fork sleep 600")

    assert [line for line in live.processes("master1") if line.endswith("sleep 600")]
