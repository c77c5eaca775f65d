"""A stand-in for `sestatus -b`, as the lab's kernel has no SELinux."""

import shlex

from tests.lab.contents import File


def output(mode, policy="targeted", booleans=("container_manage_cgroup",)):
    if mode == "disabled":
        return f"{'SELinux status:':32}disabled\n"
    fields = {
        "SELinux status:": "enabled",
        "SELinuxfs mount:": "/sys/fs/selinux",
        "Loaded policy name:": policy,
        "Current mode:": mode,
        "Mode from config file:": "enforcing",
    }
    lines = [f"{name:32}{value}" for name, value in fields.items()]
    return "\n".join(
        [*lines, "", "Policy booleans:", *(f"{name:44}off" for name in ("abrt_anon_write", *booleans)), ""]
    )


def tool(mode):
    return File(f"#!/bin/sh\nprintf %s {shlex.quote(output(mode))}\n", 0o755)
