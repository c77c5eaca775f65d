"""What makes a run cheaper in the lab than at a site, unless `cluster.shortcuts` is off. No result changes."""

_LOAD_BYTECODE_CACHE = "{opt}/bytecode\nimport bytecode_cache\n"

HOST_FILES = {
    "/usr/lib/python3/dist-packages/lab.pth": _LOAD_BYTECODE_CACHE.format(opt="/opt"),
    "/etc/lab-shortcuts": "",  # For oc.sh.
}


def add_to_home(home, sandbox):
    # By default, Ansible looks for results a thousand times a second.
    (home / "ansible.cfg").write_text("[defaults]\ninternal_poll_interval = 0.01\n")
    # Only the default controller has this Python.
    packages = home / ".local/lib/python3.11/site-packages"
    packages.mkdir(parents=True, exist_ok=True)
    (packages / "lab.pth").write_text(_LOAD_BYTECODE_CACHE.format(opt=sandbox.folder / "opt"))
