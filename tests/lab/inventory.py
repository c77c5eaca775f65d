"""A cluster's inventory, in the INI form that openshift-ansible's users write."""

import shlex

from tests.lab.contents import rendered
from tests.lab.operating_system import LOGIN_USER

ALL_VARS = {"ansible_python_interpreter": "/usr/bin/python"}


def write_inventory(cluster, path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(_as_ini(cluster))
    for name, entry in cluster.inventory_files.items():
        file, destination = rendered(name, entry), path.parent / name
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(file.content)
        destination.chmod(file.mode)


def _as_ini(cluster):
    groups = list(dict.fromkeys(group for host in cluster.hosts for group in host.groups))
    sections = {
        "all:vars": [f"{name}={value}" for name, value in ALL_VARS.items()],
        "OSEv3:children": groups,
        "OSEv3:vars": [f"{name}={value}" for name, value in ({"ansible_user": "root"} | cluster.vars).items()],
        **{group: [_host_line(host) for host in cluster.group(group)] for group in groups},
    }
    return "\n".join("".join(f"{line}\n" for line in [f"[{title}]", *lines]) for title, lines in sections.items())


def _host_line(host):
    login = {"ansible_user": LOGIN_USER, "ansible_become": True} if host.sudo else {}
    return " ".join([host.name, *(f"{name}={shlex.quote(str(value))}" for name, value in (login | host.vars).items())])
