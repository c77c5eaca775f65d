from plugins.module_utils.host._probe import ProbeError


def answer(cluster, host, request):
    raise ProbeError("missing_tool", "systemctl is not installed")
