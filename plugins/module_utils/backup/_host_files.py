# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The configuration that a backup holds, and the archives of it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._commands import last_line
from ..host._files import as_bytes
from ..host._probe import ProbeError
from ..repair._checked_state import PREFIXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host._context import Context  # noqa: F401

_FOLDERS = ["/etc/origin", "/etc/openshift", "/etc/etcd"]
_SERVICES = [prefix + "-*" for prefix in PREFIXES] + ["etcd*", "openvswitch*", "docker*", "crio*"]

# An upgrade rewrites these paths, and restore.sh puts them back.
RESTORED = (
    _FOLDERS
    + [folder + name for folder in ("/etc/sysconfig/", "/etc/systemd/system/") for name in _SERVICES]
    + ["/etc/systemd/system/*.wants/" + name for name in _SERVICES]
    + ["/usr/lib/systemd/system/%s-*" % prefix for prefix in PREFIXES]
    + ["/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE", "/etc/ansible/facts.d/openshift.fact", "/root/.kube/config"]
    + ["/etc/dnsmasq.conf", "/etc/dnsmasq.d", "/etc/NetworkManager/dispatcher.d/99-origin-dns.sh", "/etc/cni"]
    + ["/etc/docker", "/etc/crio", "/etc/containers/registries.conf", "/etc/haproxy"]
    + ["/usr/local/bin/openshift*", "/usr/local/bin/master-*"]
)
# Other tools manage these paths too, so they are only kept for reference.
KEPT = ["/etc/yum.conf", "/etc/dnf/dnf.conf", "/etc/yum.repos.d", "/etc/yum/pluginconf.d", "/etc/sysconfig/iptables"]
KEPT += ["/etc/pki/ca-trust/source/anchors", "/etc/fstab", "/etc/hosts", "/etc/resolv.conf"]

_ATTEMPTS = 3
_TAR_HEADER = 1024  # This includes the padding of the file.


def present(context, patterns):
    # type: (Context, list[str]) -> list[str]
    """Return the matching paths, and whatever a link in OpenShift's or etcd's folders leads to outside them."""
    paths = sorted(set(path for pattern in patterns for path in context.glob(pattern)))
    own = [path for path in paths if path in _FOLDERS]
    # find lists links to folders too, which os.walk does not tell from folders.
    links = context.run(["find", "-H"] + own + ["-type", "l", "-print0"]).stdout.split("\0")[:-1] if own else []
    for target in sorted(filter(None, map(context.real_path, own + links))):
        if not is_below(target, paths + ["/dev", "/proc", "/run", "/sys", "/usr"]):
            paths.append(target)
    return paths


def is_below(path, folders):
    # type: (str, list[str]) -> bool
    return any((path + "/").startswith(folder.rstrip("/") + "/") for folder in folders)


def size_of(context, paths):
    # type: (Context, list[str]) -> int
    """Return the size of the archive if nothing in it could be compressed."""
    statuses = [context.status(path) for path in paths]
    statuses += [status for path in paths for _name, status in context.files_below(path)]
    return sum(status.st_size + _TAR_HEADER for status in statuses if status)


def archive(context, paths, destination):
    # type: (Context, list[str], str) -> None
    """Write the archive, then read it back and compare it with the files. This fails if a file changes meanwhile."""
    tar = ["tar", "--gzip", "--directory=/", "--file=" + destination]
    names = b"".join(as_bytes(path.lstrip("/")) + b"\0" for path in paths)
    for _attempt in range(_ATTEMPTS):
        output = context.run(tar + ["--create", "--null", "--files-from=-"], stdin=names)
        if output.status == 0:
            output = context.run(tar + ["--compare"])
        if output.status == 0:
            return
    first_complaint = (output.stdout + output.stderr).strip().partition("\n")[0]
    raise ProbeError("unproved", "the configuration could not be archived: %s" % last_line(first_complaint))
