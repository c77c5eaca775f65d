from plugins.module_utils._master_config import probe


def answer(cluster, host, request):
    return probe(request, None)
