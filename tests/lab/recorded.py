"""Stand-ins for the tools that the lab cannot run. Each prints text in the form that RHEL 7's tool does."""

import shlex

from tests.lab.contents import File

THIN_POOL = """\
Containers: 31
 Running: 24
Images: 18
Server Version: 1.12.6
Storage Driver: devicemapper
 Pool Name: docker--vg-docker--pool
 Pool Blocksize: 524.3 kB
 Backing Filesystem: xfs
 Data file:
 Metadata file:
 Data Space Used: 19.5 GB
 Data Space Total: 20.5 GB
 Data Space Available: 1 GB
 Metadata Space Used: 950.3 kB
 Metadata Space Total: 54.53 MB
Logging Driver: journald
Docker Root Dir: /var/lib/docker
"""
LOOPBACK = THIN_POOL.replace("19.5 GB", "2.1 GB") + " Data loop file: /var/lib/docker/devicemapper/devicemapper/data\n"
OVERLAY = """\
Server Version: 1.13.1
Storage Driver: overlay2
 Backing Filesystem: xfs
 Supports d_type: true
 Native Overlay Diff: true
Docker Root Dir: /var/lib
"""


def docker(info=OVERLAY, images=()):
    rows = ["REPOSITORY  TAG  IMAGE ID  CREATED  SIZE"]
    rows += ["{}  {}  5f2c0d1e9a77  3 weeks ago  238 MB".format(*image.rsplit(":", 1)) for image in images]
    listing = "\n".join(rows)
    return _script(f"case $1 in info) echo {shlex.quote(info)} ;; images) echo {shlex.quote(listing)} ;; esac")


def systemctl(*failed):
    return _script(
        f'shift; for unit; do case " {" ".join(failed)} " in *" $unit "*) echo failed ;; *) echo active ;; esac; done'
    )


def oc_with_changed_sccs(*names):
    """The lab's oc, with the one command of OpenShift 3's that the checks use."""
    lines = "".join(f"echo securitycontextconstraints.security.openshift.io/{name}; " for name in names)
    command = "adm policy reconcile-sccs --additive-only=true -o name"
    return _script(f'if [ "$*" = "{command}" ]; then {lines}exit; fi\nexec /opt/kube/bin/oc "$@"')


def _script(text):
    return File(f"#!/bin/sh\n{text}\n", 0o755)
