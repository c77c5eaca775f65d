# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. Only the fields that each read selects leave the master."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import threading

from ..api._index import READS
from ..api._keeping import KeepingClient
from ..api._oc import oc_proxy
from ..api._pod_pass import serve_pods
from ..api._seat import Seat
from ..host._probe import ProbeError, or_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..api._index import Api  # noqa: F401
    from ..api._oc import Client  # noqa: F401
    from ..host._context import Context  # noqa: F401

_READS_OF_PODS = ("drain_obstacles", "placed_by_default", "unmigratable_objects", "working", "workloads")


def probe(request, context):
    # type: (dict[str, Any], Context) -> Api
    """Each key of the request names one read, and its value is that read's argument."""
    kubeconfig = context.config_base() + "/master/admin.kubeconfig"
    if not context.exists(kubeconfig):
        raise ProbeError("bad_kubeconfig", "%s does not exist" % kubeconfig)
    with oc_proxy(context, kubeconfig) as proxy:
        client = KeepingClient(context, kubeconfig, proxy)
        # An API that is silent on this master must leave time to ask the next.
        nodes = READS["nodes"](client.within(0.45), True)
        # A read that runs out of time must leave time to return the others.
        return _read_all(client.within(0.95), request, {"nodes": nodes})


def _read_all(client, request, answers):
    # type: (Client, dict[str, Any], Any) -> Any
    seats = dict((name, Seat()) for name in _READS_OF_PODS if name in request)

    def read(name):
        # type: (str) -> None
        answers[name] = ProbeError("crash", "the API's %s could not be understood" % name).as_data()
        try:
            answers[name] = or_error(READS[name], client.seated(seats.get(name)), request[name])
        finally:
            if name in seats:
                seats[name].leave()

    # The reads run in parallel, because the whole run waits for this one host.
    readers = [threading.Thread(target=read, args=(name,)) for name in request]
    for reader in readers:
        reader.start()
    serve_pods(client, list(seats.values()))
    for reader in readers:
        reader.join()
    return answers
