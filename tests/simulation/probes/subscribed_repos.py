from plugins.module_utils.probes import _subscribed_repos


def answer(cluster, host, request):
    return _subscribed_repos.probe(request, None)
