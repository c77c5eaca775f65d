"""The files that make this machine's Debian look like one RHEL 7 host, and let Ansible log in to it."""

from functools import cache

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from tests.lab import public_registries, rpms, selinux, shortcuts
from tests.lab.addresses import GATEWAY, INTERNET, LOAD_BALANCER, REGISTRY, REGISTRY_HOST
from tests.lab.contents import Directory, File, Symlink, rendered
from tests.lab.paths import SYSTEM_PATH
from tests.lab.pki import SITE_SIGNER, Certificate, authority

LOGIN_USER = "cloud-user"
REPO_FILE = "/etc/yum.repos.d/lab.repo"
ENTITLEMENT = "/etc/pki/entitlement/lab.pem"
VERSION_LOCKS = "/etc/dnf/plugins/versionlock.list"

_ENTITLEMENT_KEY = "/etc/pki/entitlement/lab-key.pem"
_MIRROR_AUTHORITY = "/etc/rhsm/ca/mirror.crt"

# A Directory starts empty, whatever this machine has there.
_SKELETON = {
    **dict.fromkeys(["/home", "/mnt", "/opt", "/run", "/run/sshd", "/usr/local", "/usr/local/bin"], Directory()),
    **dict.fromkeys(["/var", "/var/cache", "/var/lib", "/var/log"], Directory()),
    **dict.fromkeys(["/etc/ansible", "/etc/dnf", "/etc/docker", "/etc/profile.d", "/etc/rpm"], Directory()),
    **dict.fromkeys(["/etc/ssh", "/etc/sysconfig", "/etc/systemd", "/etc/yum", "/etc/yum.repos.d"], Directory()),
    **dict.fromkeys(["/tmp", "/var/tmp"], Directory(0o1777)),
    **dict.fromkeys(["/etc/bash.bashrc", "/etc/debian_version", "/etc/environment", "/etc/yum.conf"]),
    **dict.fromkeys(["/.dockerenv", "/usr/bin/docker", "/usr/bin/systemctl"]),
    "/root": Directory(0o700),
    f"/home/{LOGIN_USER}": Directory(0o700, owner=1000),
    "/var/run": Symlink("../run"),
}
_DNF_MAIN = "[main]\ngpgcheck=1\nplugins=1\ninstallonly_limit=3\n"
_YUM_MAIN = """\
[main]
cachedir=/var/cache/yum/$basearch/$releasever
keepcache=0
debuglevel=2
logfile=/var/log/yum.log
exactarch=1
obsoletes=1
gpgcheck=1
plugins=1
installonly_limit=3
"""

_SSHD_CONFIG = f"""\
HostKey /etc/ssh/host.key
AuthorizedKeysFile /etc/ssh/authorized_keys
KexAlgorithms curve25519-sha256
MaxStartups 100
PasswordAuthentication no
PidFile none
PrintLastLog no
SetEnv PATH={SYSTEM_PATH}
Subsystem sftp internal-sftp
"""


def host_tree(cluster, host, repository_urls):
    """Return every path at which the host differs from this machine."""
    tree = {
        **_SKELETON,
        **identity(cluster, host),
        **_login(host),
        **_programs(host),
        **(shortcuts.HOST_FILES if cluster.shortcuts else {}),
        **_installed_rpms(host),
        **_package_manager(cluster, host, repository_urls),
        # Each TLS client reads this whole, and Debian's OpenSSL 3 takes 0.2 s for the usual 140 authorities.
        "/etc/ssl/certs/ca-certificates.crt": authority("unrelated-signer"),
        **registry_authorities(cluster),
        **host.files,
        **selinux.labels(host),
    }
    return {path: rendered(path, entry) for path, entry in tree.items()}


def registry_authorities(cluster):
    own = {f"/etc/docker/certs.d/{REGISTRY}/ca.crt": authority(SITE_SIGNER)} if cluster.registry else {}
    return public_registries.trust() | own


def disconnect(cluster, host):
    """Leave a host without a way to the public registries."""
    host.files["/etc/hosts"] = _hosts_file(cluster)


def _hosts_file(cluster, *more):
    names = ["127.0.0.1 localhost", f"{GATEWAY} {LOAD_BALANCER} {REGISTRY_HOST}"]
    names += [f"{other.address} {other.fqdn} {other.hostname} {other.fqdn.split('.')[0]}" for other in cluster.hosts]
    return "\n".join([*names, *more]) + "\n"


@cache
def ssh_key_pair():
    """One throwaway pair serves as every host's key and as the controller's."""
    key = Ed25519PrivateKey.generate()
    private = key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())
    return private, key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)


def identity(cluster, host):
    enterprise = cluster.source.enterprise
    system, name = ("rhel", "Red Hat Enterprise Linux Server") if enterprise else ("centos", "CentOS Linux")
    memory = "".join(f"{kind}: {host.memory_gb * 2**20} kB\n" for kind in ("MemTotal", "MemFree", "MemAvailable"))
    return {
        "/etc/os-release": f'NAME="{name}"\nID="{system}"\nID_LIKE="fedora"\nVERSION_ID="7.6"\n',
        "/etc/redhat-release": f"{name} release 7.6\n",
        "/etc/machine-id": f"{host.machine_id}\n",
        "/etc/hostname": f"{host.hostname}\n",
        "/etc/hosts": _hosts_file(cluster, " ".join([INTERNET, *public_registries.NAMES])),
        "/etc/nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files\n",
        "/etc/resolv.conf": "",
        "/run/meminfo": memory + "SwapTotal: 0 kB\nSwapFree: 0 kB\n",  # Mounted over /proc/meminfo.
    }


def _login(host):
    users = {"root": (0, "/root"), "sshd": (74, "/run/sshd"), LOGIN_USER: (1000, f"/home/{LOGIN_USER}")}
    sudoers = ["root", LOGIN_USER] if host.sudo == "allowed" else ["root"]
    rules = "".join(f"{user} ALL=(ALL) NOPASSWD: ALL\n" for user in sudoers)
    private_key, public_key = ssh_key_pair()
    return {
        "/etc/passwd": "".join(f"{user}:x:{uid}:{uid}::{home}:/bin/bash\n" for user, (uid, home) in users.items()),
        "/etc/group": "".join(f"{user}:x:{uid}:\n" for user, (uid, _) in users.items()),
        "/etc/shadow": File("".join(f"{user}:*:::::::\n" for user in users), 0o600),
        "/etc/sudoers": File(f"Defaults secure_path=/sbin:/bin:/usr/sbin:/usr/bin\n{rules}", 0o440),
        "/etc/ssh/sshd_config": _SSHD_CONFIG + ("ForceCommand sleep 3600\n" if host.hangs_at_login else ""),
        "/etc/ssh/host.key": private_key,
        "/etc/ssh/authorized_keys": public_key,
    }


def _programs(host):
    python = "/opt/python2.7/bin/python2.7" if host.python == "2.7" else "python3"
    programs = {"/usr/bin/python": Symlink(python) if host.has_python else None}
    programs["/usr/bin/etcdctl"] = Symlink("/opt/kube/bin/etcdctl") if "etcd" in host.rpms else None
    if "skopeo" not in host.rpms:
        programs["/usr/bin/skopeo"] = None
    return programs


def _installed_rpms(host):
    database = rpms.rpmdb(host.rpms.values())
    return {
        "/etc/rpm/macros": "%_dbpath /var/lib/rpm\n",
        **{f"/var/lib/rpm/{file.name}": file.read_bytes() for file in database.iterdir()},
        **{path: File(text, mode) for rpm in host.rpms.values() for path, text, mode in rpm.files},
    }


def _package_manager(cluster, host, repository_urls):
    main = _YUM_MAIN if host.python == "2.7" else _DNF_MAIN
    if host.excludes:
        main += "exclude=" + "".join(f" {pattern} " for pattern in host.excludes) + "\n"
    if host.python == "2.7":
        files = {"/etc/yum.conf": main, "/etc/yum/vars/releasever": "7Server\n", "/usr/bin/dnf": None}
    else:
        files = {
            "/etc/dnf/dnf.conf": main + "skip_if_unavailable=False\n",
            "/etc/dnf/vars/releasever": "7Server\n",
            "/etc/dnf/plugins/versionlock.conf": f"[main]\nenabled=1\nlocklist={VERSION_LOCKS}\n",
            VERSION_LOCKS: "",
            "/usr/bin/yum": Symlink("dnf"),
        }
    files[REPO_FILE] = "\n".join(
        _repo_section(name, repository, repository_urls[name], name in host.repositories)
        for name, repository in cluster.repositories.items()
    )
    if any(repository.entitled for repository in cluster.repositories.values()):
        entitlement = Certificate("entitlement", SITE_SIGNER)
        files |= {ENTITLEMENT: entitlement, _ENTITLEMENT_KEY: entitlement.key}
        files[_MIRROR_AUTHORITY] = authority(SITE_SIGNER)
    return files


def _repo_section(name, repository, url, enabled):
    options = {"name": name, "baseurl": url, "enabled": int(enabled), "gpgcheck": 0}
    if repository.entitled:
        options |= {"sslcacert": _MIRROR_AUTHORITY, "sslclientcert": ENTITLEMENT, "sslclientkey": _ENTITLEMENT_KEY}
    return f"[{name}]\n" + "".join(f"{option} = {value}\n" for option, value in (options | repository.options).items())
