from plugins.module_utils.probes import _system
from tests.lab.contents import Symlink


def answer(cluster, host, request):
    paths = [path for path, entry in host.files.items() if entry is not None]
    drop_ins = [path for path in paths if path.startswith("/etc/dnsmasq.d/")]
    units = {unit: host.files.get(f"/etc/systemd/system/{unit}.service") for unit in request.get("units", [])}
    return {
        "python": int(host.python[0]),
        "selinux": None,
        "masked": [unit for unit, file in units.items() if file == Symlink("/dev/null")],
        "absent": [path for path in request.get("paths", []) if not any(each.startswith(path) for each in paths)],
        "read_only": [],
        "dnsmasq": _system.dnsmasq_keywords(drop_ins, request.get("dnsmasq", [])),
        "taken_for_swap": _system.taken_for_swap(),
        "searches_cluster": _system.searches_cluster(),
    }
