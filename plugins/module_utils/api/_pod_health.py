# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the pods of a controller or a service work, and if they do not, why."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ..host._files import dig, dig_text
from ._objects import condition, holds, is_recent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_RESTARTS_OF_A_CRASH_LOOP = 3
_ON_ITS_WAY = (None, "ContainerCreating", "PodInitializing")
_LONGEST_MESSAGE = 160
_MOST_NODES = 5


class PodTally:
    def __init__(self):
        # type: () -> None
        self.live = self.ready = 0
        self.unsteady = 0  # This counts the pods that are ready now but keep crashing.
        self.fault = ""  # Why a pod is not ready, unless it is only starting.
        self.nodes = []  # type: list[str]  # Those of the pods that are not ready.

    def add(self, pod):
        # type: (dict[str, Any]) -> None
        self.live += 1
        if holds(pod, "Ready"):
            self.ready += 1
            self.unsteady += any(_keeps_crashing(each) for each in _containers(pod))
            return
        self.fault = self.fault or _fault(pod)
        node = dig_text(pod, "spec", "nodeName")
        if node and node not in self.nodes and len(self.nodes) < _MOST_NODES:
            self.nodes.append(node)


def said_by(stated):
    # type: (dict[str, Any]) -> str
    """Return a condition's reason and message, on one line."""
    words = ": ".join(filter(None, [dig_text(stated, "reason"), dig_text(stated, "message")]))
    return " ".join(words.split())[:_LONGEST_MESSAGE].rstrip(".")


def _containers(pod):
    # type: (dict[str, Any]) -> list[dict[str, Any]]
    return list(dig(pod, "status", "initContainerStatuses") or []) + list(dig(pod, "status", "containerStatuses") or [])


def _is_old(moment):
    # type: (str | None) -> bool
    return bool(moment) and not is_recent(moment, time.time())


def _keeps_crashing(container):
    # type: (dict[str, Any]) -> bool
    ended = dig_text(container, "lastState", "terminated", "finishedAt")
    return bool(ended) and not _is_old(ended) and container.get("restartCount", 0) >= _RESTARTS_OF_A_CRASH_LOOP


def _fault(pod):
    # type: (dict[str, Any]) -> str
    """Return why the pod is not ready. A container's own message is left out, because it may quote a secret."""
    scheduled = condition(pod, "PodScheduled")
    if scheduled.get("status") == "False":
        return "Pending, " + (said_by(scheduled) or "Unschedulable")
    for container in _containers(pod):
        waiting = dig_text(container, "state", "waiting", "reason")
        ended = dig(container, "state", "terminated") or dig(container, "lastState", "terminated") or {}
        if waiting in ("ErrImagePull", "ImagePullBackOff"):
            return "%s of %s" % (waiting, dig_text(container, "image") or "its image")
        if ended.get("exitCode") and not container.get("ready"):
            how = "OOMKilled" if ended.get("reason") == "OOMKilled" else "exit status %s" % ended["exitCode"]
            return "%s, %s" % ("crashed" if waiting in _ON_ITS_WAY else waiting, how)
        if waiting not in _ON_ITS_WAY:
            return waiting or ""
    phase = dig_text(pod, "status", "phase")
    if phase in ("Failed", "Unknown"):
        return dig_text(pod, "status", "reason") or "%s" % phase
    if not _is_old(dig_text(pod, "metadata", "creationTimestamp")):
        return ""
    return "Running, and not ready" if phase == "Running" else "Pending, and no container has started"
