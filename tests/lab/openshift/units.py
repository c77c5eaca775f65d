"""systemd units. An rpm's are under /usr/lib, and the installer's own under /etc, where they win."""

from tests.lab.contents import Symlink

PACKAGED = "/usr/lib/systemd/system"
LOCAL = "/etc/systemd/system"


def unit(folder, name, command):
    service = f"EnvironmentFile=-/etc/sysconfig/{name}\nExecStart={command}\nRestart=always\n"
    text = f"[Unit]\nDescription={name}\n\n[Service]\n{service}\n[Install]\nWantedBy=multi-user.target\n"
    return {f"{folder}/{name}.service": text}


def container_unit(name, image, arguments=""):
    command = f"/usr/bin/docker run --rm --privileged --net=host --name {name} {image} {arguments}"
    return unit(LOCAL, name, command.strip())


def masked(name):
    return {f"{LOCAL}/{name}.service": Symlink("/dev/null")}
