# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""GlusterFS in pods: the pods, and what one of them says of each volume's heals."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import threading
import time

from ...host._files import dig, dig_text
from ...host._probe import ProbeError, or_error
from ...host._types import TypedDict
from .._objects import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import NotRequired  # noqa: F401

    from ...host._types import Failure  # noqa: F401
    from .._oc import Client  # noqa: F401

# A volume takes about a second to answer, and a cluster may have a thousand.
_SECONDS_TO_ASK = 15
_ASKERS = 4
_ENTRIES = re.compile(r"^Number of entries:(.*)", re.MULTILINE)

GlusterPod = TypedDict(
    "GlusterPod", {"cluster": str, "node": "str | None", "ready": bool, "namespace": "NotRequired[str]"}
)
GlusterVolumes = TypedDict("GlusterVolumes", {"count": int, "asked": int, "unhealed": "dict[str, str]"})
GlusterCluster = TypedDict(
    "GlusterCluster",
    {"pod": "str | None", "nodes": "NotRequired[list[str | None]]", "volumes": "NotRequired[GlusterVolumes | Failure]"},
)


def glusterfs_pods(client, clusters):
    # type: (Client, list[str]) -> list[GlusterPod]
    selector = "glusterfs in (%s)" % ",".join(name + "-pod" for name in clusters)
    return [
        {
            "cluster": pod["metadata"]["labels"]["glusterfs"][: -len("-pod")],
            "node": dig_text(pod, "spec", "nodeName"),
            "ready": holds(pod, "Ready"),
            "namespace": pod["metadata"]["namespace"],
        }
        for pod in client.items("/api/v1/pods", selector)
    ]


def glusterfs_heals(client, namespaces):
    # type: (Client, dict[str, str]) -> dict[str, GlusterCluster]
    """Return the heals of each GlusterFS cluster. The argument gives each cluster's namespace."""
    return dict((name, _cluster(client, name, namespace)) for name, namespace in namespaces.items())


def _cluster(client, name, namespace):
    # type: (Client, str, str) -> GlusterCluster
    """Describe one cluster. Like the upgrade, this finds the pods by their names, and queries only one."""
    running = [
        pod
        for pod in client.items("/api/v1/namespaces/%s/pods" % namespace)
        if "glusterfs-" + name in pod["metadata"]["name"] and dig(pod, "status", "phase") == "Running"
    ]
    if not running:
        return {"pod": None}
    pod = max(running, key=lambda pod: holds(pod, "Ready"))["metadata"]["name"]
    gluster = ["exec", "--namespace=" + namespace, pod, "--", "gluster", "volume"]
    return {
        "pod": pod,
        "nodes": [dig_text(each, "spec", "nodeName") for each in running],
        "volumes": or_error(_volumes, client, gluster),
    }


def _volumes(client, gluster):
    # type: (Client, list[str]) -> GlusterVolumes
    """How many volumes there are, how many were asked, and the state of those that are not healed."""
    names = [line for line in client.text(gluster + ["list"]).splitlines() if line]
    waiting, states, deadline = iter(names), {}, time.time() + _SECONDS_TO_ASK

    def ask():
        # type: () -> None
        for name in waiting:
            states[name] = _heal_state(client, gluster + ["heal", name, "info"])
            if time.time() > deadline or states[name] == "silent":
                return

    askers = [threading.Thread(target=ask) for _number in range(_ASKERS)]
    for asker in askers:
        asker.start()
    for asker in askers:
        asker.join()
    unhealed = dict((name, state) for name, state in states.items() if state != "healed")
    return {"count": len(names), "asked": len(states), "unhealed": unhealed}


def _heal_state(client, command):
    # type: (Client, list[str]) -> str
    try:
        answer = client.text(command)
    except ProbeError as error:
        return "silent" if error.kind == "timeout" else "failed"
    entries = set(number.strip() for number in _ENTRIES.findall(answer))
    if "-" in entries:
        return "brick_down"
    if "Is in split-brain" in answer:
        return "split_brain"
    return "healing" if entries - {"0"} else "healed"
