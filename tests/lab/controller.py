"""The Ansibles that the lab can run, and the environment in which each reaches the hosts."""

from tests.lab.operating_system import ssh_key_pair
from tests.lab.paths import COLLECTIONS, SYSTEM_PATH, TOOLS

DEFAULT_CONTROLLER = "2.16"
PYTHON27_CONTROLLERS = ("2.9", "2.8", "2.7", "2.6", "2.5", "2.4", "2.3")
CONTROLLERS = ("latest", "2.16", "2.9-py36", *PYTHON27_CONTROLLERS)

_SSH_DEFAULTS = """\
Host *
  IdentityFile {key}
  IdentitiesOnly yes
  StrictHostKeyChecking no
  UserKnownHostsFile /dev/null
  LogLevel ERROR
"""


def write_home(cluster, home):
    """Give the controller's user an ssh configuration in which every inventory name leads to its host."""
    folder = home / ".ssh"
    folder.mkdir(parents=True, exist_ok=True)
    key = folder / "id_ed25519"
    key.write_bytes(ssh_key_pair()[0])
    key.chmod(0o600)
    hosts = "".join(f"Host {host.name} {host.fqdn}\n  HostName {host.address}\n" for host in cluster.hosts)
    (folder / "config").write_text(hosts + _SSH_DEFAULTS.format(key=key))
    (home / "ansible.cfg").touch()  # Keeps this machine's own out.


def environment(controller, home, inventory, pipelining):
    folders = ["dev" if controller == DEFAULT_CONTROLLER else f"ansible-{controller}"]
    if controller in PYTHON27_CONTROLLERS:
        folders.append("python3.6")
    plural = "" if controller in ("latest", "2.16") else "S"
    return {
        "PATH": ":".join([*(str(TOOLS / folder / "bin") for folder in folders), SYSTEM_PATH]),
        "HOME": str(home),
        f"ANSIBLE_COLLECTIONS_PATH{plural}": str(COLLECTIONS),
        "ANSIBLE_CONFIG": str(home / "ansible.cfg"),
        "ANSIBLE_INVENTORY": str(inventory),
        "ANSIBLE_HOST_KEY_CHECKING": "False",
        "ANSIBLE_RETRY_FILES_ENABLED": "False",
        "ANSIBLE_SSH_ARGS": f"-F {home}/.ssh/config -o ControlMaster=auto -o ControlPersist=60s",
        "ANSIBLE_SSH_PIPELINING": str(pipelining),
    }
