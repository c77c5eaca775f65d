from plugins.module_utils.probes import _registries_conf


def answer(cluster, host, request):
    return _registries_conf.probe(request, None)
