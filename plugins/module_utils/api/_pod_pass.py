# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lists the pods once, for all the reads that run in parallel."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import itertools

from ._objects import objects_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401
    from ._seat import Seat  # noqa: F401

_PODS_IN_A_BATCH = 250


def each_pod(client, namespaces=None):
    # type: (Client, set[str] | None) -> Iterator[dict[str, Any]]
    """The pods of these namespaces, or of all. A read may call this once, and must not change the pods."""
    return client.seat.pods(namespaces) if client.seat else objects_in(client, "pods", namespaces)


def serve_pods(client, seats):
    # type: (Client, list[Seat]) -> None
    """List the pods that any read has asked for, and pass each batch to every read.

    An empty batch or an error ends the list.
    """
    for seat in seats:
        seat.has_asked.wait()
    seats = [seat for seat in seats if seat.namespaces != set()]
    asked = [seat.namespaces for seat in seats]
    pods = objects_in(client, "pods", None if None in asked else set(name for each in asked for name in each or ()))
    while seats:
        try:
            batch = list(itertools.islice(pods, _PODS_IN_A_BATCH))  # type: list[dict[str, Any]] | Exception
        except Exception as error:  # Each read raises it in its own thread.
            batch = error
        for seat in seats:
            seat.batches.put(batch)
        if isinstance(batch, Exception) or not batch:
            return
