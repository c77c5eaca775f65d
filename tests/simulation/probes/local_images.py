from plugins.module_utils import _registry
from plugins.module_utils._probe import ProbeError
from tests.lab.addresses import REGISTRY


def answer(cluster, host, request):
    return {
        "images": ProbeError("missing_tool", "docker is not installed").as_data(),
        "has_skopeo": "skopeo" in host.rpms,
        "logins": sorted(_registry._docker_logins()),
        "certificates": [REGISTRY] if cluster.registry else [],
    }
