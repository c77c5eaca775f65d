"""libselinux-python. It reports what the host's stand-in for sestatus does, and nothing is enforced or labelled."""

import os
import subprocess

_SESTATUS = "/usr/bin/sestatus"
_LINES = subprocess.check_output([_SESTATUS]).splitlines() if os.path.exists(_SESTATUS) else []
_STATUS = {name: value.strip() for name, _, value in (line.partition(":") for line in _LINES)}


def is_selinux_enabled():
    return int(_STATUS.get("SELinux status") == "enabled")


def is_selinux_mls_enabled():
    return 0


def security_getenforce():
    return int(_STATUS["Current mode"] == "enforcing")


def selinux_getpolicytype():
    return 0, _STATUS["Loaded policy name"]


def matchpathcon(_path, _mode=None):
    return 0, "system_u:object_r:default_t"


lgetfilecon_raw = matchpathcon


def lsetfilecon(_path, _context):
    return 0
