from plugins.module_utils.config._facts import PATH
from plugins.module_utils.probes._fact_file import describe
from tests.lab.contents import File
from tests.simulation.files import content_of


def answer(cluster, host, request):
    file = host.files.get(PATH)
    executable = isinstance(file, File) and bool(file.mode & 0o100)
    return describe(content_of(host, PATH), executable)
