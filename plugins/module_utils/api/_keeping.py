# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A client that caches the small lists which several reads need, so that the API sends each list once."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import threading

from ._oc import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ..host._context import Context  # noqa: F401

_WORTH_KEEPING = re.compile(r"/api/v1/(nodes|namespaces|services)$|.*/namespaces/default/(?!pods)\w+$")


class KeepingClient(Client):
    """Each read gets a copy of this client, and the copies share one cache. So no read may change an object."""

    def __init__(self, context, kubeconfig, proxy):
        # type: (Context, str, str | None) -> None
        super(KeepingClient, self).__init__(context, kubeconfig, proxy)
        self._kept = {}  # type: dict[str, list[dict[str, Any]]]
        self._locks = {}  # type: dict[str, threading.Lock]

    def items(self, path, selector=None, fields=None):
        # type: (str, str | None, str | None) -> Iterator[dict[str, Any]]
        fresh = super(KeepingClient, self).items(path, selector, fields)
        if selector or fields or not _WORTH_KEEPING.match(path):
            return fresh
        with self._locks.setdefault(path, threading.Lock()):
            if path not in self._kept:
                self._kept[path] = [_without_images(item) for item in fresh]
        return iter(self._kept[path])


def _without_images(item):
    # type: (dict[str, Any]) -> dict[str, Any]
    """Drop a Node's list of images, which is most of its size and which no read needs."""
    (item.get("status") or {}).pop("images", None)
    return item
