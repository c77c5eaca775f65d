# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a probe says that it could not read something.

A probe is a function ``probe(request, context)`` that returns JSON data. It reads and never judges.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._logins import without_logins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, ParamSpec, TypeVar  # noqa: F401

    from ._types import Failure  # noqa: F401

    T = TypeVar("T")
    P = ParamSpec("P")


class ProbeError(Exception):
    """Something could not be read. The message leaves the host, so it never quotes a file."""

    def __init__(self, kind, message):
        # type: (str, str) -> None
        super(ProbeError, self).__init__(kind)
        self.kind = kind
        self.message = message

    def as_data(self):
        # type: () -> Failure
        return {"error": {"kind": self.kind, "message": without_logins(self.message)}}


def or_error(read, *arguments, **options):
    # type: (Callable[P, T], *P.args, **P.kwargs) -> T | Failure
    """Return what was read, or the error as data, so that the rest of a probe carries on."""
    try:
        return read(*arguments, **options)
    except ProbeError as error:
        return error.as_data()
