from plugins.module_utils.probes import _platform
from tests.lab.contents import Symlink
from tests.simulation.clock import now
from tests.simulation.files import unit_of


def answer(cluster, host, request):
    units = {unit: unit_of(host, unit) for unit in _platform._UNITS}
    return {
        "root": True,
        "clock": now().timestamp(),
        "atomic": host.files.get("/run/ostree-booted") is not None,
        "distribution": "rhel" if cluster.target.enterprise else "centos",
        "machine_id": host.machine_id,
        "rpms": {name: rpm.version for name, rpm in host.rpms.items() if name in _platform._RPMS},
        "units": {unit: "masked" if isinstance(file, Symlink) else "present" for unit, file in units.items() if file},
        "image_tags": _platform._image_tags(),
    }
