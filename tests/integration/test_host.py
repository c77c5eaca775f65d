"""Hosts as RHEL 7 has them, on real file systems. systemctl and docker are stand-ins."""

from tests.lab import recorded
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG
from tests.simulation.verdict import problems, result


def test_each_hosts_own_fault_is_found(boot):
    cluster = healthy("3.9", "3.10", nodes=4, python="2.7")
    master = cluster.host("master1")
    master.files[MASTER_CONFIG]["auditConfig"] = {"auditFilePath": "/srv/audit.log", "word": "/s3cr3t"}
    master.files["/etc/sysconfig/atomic-openshift-master-api"] += "# Proxy configuration\n"
    master.files |= {"/usr/bin/docker": recorded.docker(), "/usr/bin/systemctl": recorded.systemctl()}
    cluster.host("node1").disk_gb = 4
    cluster.host("node2").memory_gb = 4
    cluster.host("node2").files["/usr/bin/docker"] = recorded.docker(recorded.THIN_POOL)
    cluster.host("node3").files["/usr/bin/systemctl"] = recorded.systemctl("docker")
    # cri-o as a system container, beside a docker that is installed and stopped.
    cluster.host("node4").files["/etc/systemd/system/cri-o.service"] = "[Service]\n"
    cluster.host("node4").files["/usr/bin/systemctl"] = recorded.systemctl(stopped=["docker"])

    run = boot(cluster).preflight(checks="host", installer_version="3.10.27")

    assert problems(run.report) == {
        ("fail", "host.master_paths", "master1"),
        ("warn", "host.master_sysconfig", "master1"),
        ("fail", "host.disk", "node1"),
        ("fail", "host.memory", "node2"),
        ("warn", "host.docker_storage", "node2"),
        ("fail", "host.services", "node3"),
    }
    assert "s3cr3t" not in str(run.snapshot)


def test_an_old_containerized_cluster_is_read_through_its_wrapper_for_oc(boot):
    cluster = healthy("3.2", "3.3", install="containerized", python="2.7")
    master = cluster.host("master1")
    master.files |= recorded.wrapped_oc()
    # A kubeconfig of root's own, which the wrapper's container must be given, and which is no administrator's.
    master.files["/root/.kube/config"].certificate.organization = None

    report = boot(cluster).preflight(checks="cluster", installer_version="3.3.149").report

    assert problems(report) == {("fail", "cluster.default_kubeconfig", "master1")}
    assert "is not an administrator's" in result(report, "cluster.default_kubeconfig", "master1")["summary"]
