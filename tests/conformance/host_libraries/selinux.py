"""libselinux-python on a kernel without SELinux."""


def is_selinux_enabled():
    return 0


def is_selinux_mls_enabled():
    return 0
