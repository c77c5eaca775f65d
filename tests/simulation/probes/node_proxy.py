from plugins.module_utils import _node_proxy


def answer(cluster, host, request):
    return _node_proxy.probe(request, None)
