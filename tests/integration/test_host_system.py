"""The checks of a node's operating system, on real files and mounts. systemctl and sestatus are stand-ins."""

from tests.lab import recorded, sestatus
from tests.lab.contents import Symlink
from tests.lab.healthy import healthy
from tests.simulation.verdict import problems, result

CHECKS = "host.network_manager,host.dnsmasq,host.tuned,host.selinux,host.fstab,host.writable_files"


def test_each_fault_is_found_and_the_fix_for_dnsmasq_works(boot):
    cluster = healthy("3.7", "3.9", nodes=1, python="2.7")
    cluster.host("master1").files |= {
        "/usr/sbin/sestatus": sestatus.tool("enforcing"),
        "/usr/bin/systemctl": recorded.systemctl(),
    }
    cluster.host("node1").files |= {
        "/usr/sbin/sestatus": sestatus.tool("disabled"),
        "/usr/bin/systemctl": recorded.systemctl("NetworkManager"),
        "/etc/systemd/system/tuned.service": Symlink("/dev/null"),
        "/etc/dnsmasq.d/site's.conf": "cache-size=150\ntxt-record=example.com,s3cr3t\n",
        "/etc/fstab": "/dev/vg/oldswap /srv xfs defaults 0 0\n",
    }
    live = boot(cluster)
    live.on_host("node1", "mount -o bind,ro /etc/origin/node /etc/origin/node").checked()

    run = live.preflight(checks=CHECKS, installer_version="3.9.103")

    assert problems(run.report) == {
        ("fail", "host.network_manager", "node1"),
        ("fail", "host.dnsmasq", "node1"),
        ("warn", "host.tuned", "node1"),
        ("fail", "host.selinux", "node1"),
        ("fail", "host.fstab", "node1"),
        ("warn", "host.writable_files", "node1"),
    }
    assert result(run.report, "host.selinux", "master1")["status"] == "pass"
    assert "s3cr3t" not in str(run.snapshot)

    (command,) = result(run.report, "host.dnsmasq", "node1")["remedy"]["commands"]
    live.on_controller(command).checked()
    both = "grep -h cache-size /etc/dnsmasq.d/site* /var/lib/ocp-upgrade-repair/*/*-site*"
    edited, backup = live.on_host("node1", both).output.split()
    assert (edited, backup) == ("#cache-size=150", "cache-size=150")
