from plugins.module_utils.probes import _node_proxy


def answer(cluster, host, request):
    return _node_proxy.probe(request, None)
