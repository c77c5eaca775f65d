"""Faults in the files of a host that the repair mends. No one build minds them all."""

import yaml

from tests.lab.contents import Symlink
from tests.lab.faults import Faults
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG, NODE_CONFIG
from tests.lab.openshift.layout import MASTER
from tests.lab.pki import Certificate

API_SYSCONFIG = "/etc/sysconfig/atomic-openshift-master-api"
SCHEDULER = f"{MASTER}/scheduler.json"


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
    files[MASTER_CONFIG]["kubernetesMasterConfig"]["controllerArguments"] = {"feature-gates": ["PVCProtection=true"]}
    files[API_SYSCONFIG] += "; Ask the network team first\n"
    text = yaml.safe_dump(files[NODE_CONFIG]).replace("NodeConfig\n", "NodeConfig\t\n")
    files[NODE_CONFIG] = text.replace("apiVersion: v1\n", "apiVersion: 'v1'\t# As installed.\n")
    checks = ["host.master_paths", "host.master_links", "host.scheduler", "host.master_sysconfig", "host.yaml_tabs"]
    found = dict.fromkeys([*checks, "host.master_starts", "certificates.readable"], "master1")
    return Faults(cluster, "3.10.183", found, {"checks": list(found)})


BEFORE_AN_UPGRADE = [files_of_a_master]
