"""Faults in the files of a host that the repair mends. No one build minds them all."""

import yaml

from tests.lab import recorded
from tests.lab.contents import Symlink
from tests.lab.faults import Faults
from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE, MASTER_CONFIG, NODE_CONFIG
from tests.lab.openshift.layout import MASTER
from tests.lab.pki import Certificate

API_SYSCONFIG = "/etc/sysconfig/atomic-openshift-master-api"
SCHEDULER = f"{MASTER}/scheduler.json"
SWAPPED_DATA = "/dev/vg/data /srv/swapspace xfs defaults 0 0\n"


def files_of_a_master():
    cluster = healthy("3.9", "3.10", nodes=0)
    (master,) = cluster.hosts
    files, site = master.files, Certificate("console.example.com")
    named = {"certFile": "/srv/tls/site.crt", "keyFile": "named_certificates/site.key", "names": [site.common_name]}
    files[MASTER_CONFIG]["servingInfo"]["namedCertificates"] = [named]
    files |= {"/srv/tls/site.crt": site, "/srv/tls/site.key": site.key}
    files[f"{MASTER}/named_certificates/site.key"] = Symlink("/srv/tls/site.key")
    files[f"{MASTER}/ca-bundle.crt"] = None
    files[SCHEDULER]["version"] = files[SCHEDULER].pop("apiVersion")
    files[API_SYSCONFIG] += "; Ask the network team first\n"
    text = yaml.safe_dump(files[NODE_CONFIG]).replace("NodeConfig\n", "NodeConfig\t\n")
    files[NODE_CONFIG] = text.replace("apiVersion: v1\n", "apiVersion: 'v1'\t# As installed.\n")
    checks = ["host.master_paths", "host.master_links", "host.scheduler", "host.master_sysconfig", "host.yaml_tabs"]
    found = dict.fromkeys([*checks, "certificates.readable"], "master1")
    return Faults(cluster, "3.10.183", found, {"checks": list(found)})


def a_mount_that_is_taken_for_swap():
    cluster = healthy("3.6", "3.7", nodes=0)
    cluster.host("master1").files["/etc/fstab"] = SWAPPED_DATA
    return Faults(cluster, "3.7.129", {"host.fstab": "master1"}, {"checks": "host.fstab"})


def pacemaker_long_gone():
    cluster = healthy("3.2", "3.3", masters=2, nodes=0)
    master = cluster.host("master1")
    master.files[FACT_FILE]["master"]["cluster_method"] = "pacemaker"
    master.files["/usr/bin/systemctl"] = recorded.systemctl(stopped=["pacemaker"])
    return Faults(cluster, "3.3.29", {"fact_cache.pacemaker": "master1"}, {"checks": "fact_cache.pacemaker"})


BEFORE_AN_UPGRADE = [files_of_a_master, a_mount_that_is_taken_for_swap, pacemaker_long_gone]
