# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which of docker's login files a host has. Their content is not read."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

# The upgrade looks for root's file, but only for the services' folder.
_PLACES = ("/root/.docker/config.json", "/var/lib/origin/.docker")

DockerLogins = TypedDict("DockerLogins", {"missing": "list[str]"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> DockerLogins
    return {"missing": [path for path in _PLACES if context.real_path(path) is None]}
