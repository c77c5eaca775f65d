from tests.lab.addresses import REGISTRY


def answer(cluster, host, request):
    outcomes = {}
    for names in request["images"]:
        for name in names:
            outcomes[name] = _outcome(cluster, cluster.vars | host.vars, *name.split("/", 1))
            if outcomes[name] == "found":
                break
    return {"outcomes": outcomes}


def _outcome(cluster, variables, address, image):
    registry = cluster.registry
    if registry is None or address != REGISTRY:
        return "unreachable"
    login = variables.get("oreg_auth_user"), variables.get("oreg_auth_password")
    if registry.user and login != (registry.user, registry.password):
        return "denied"
    return "found" if image in registry.images else "missing"
