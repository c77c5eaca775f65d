# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the host can get EPEL's release rpm, from the file or the URL that Ansible's yum module will be given."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._addresses import download_status
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

VARIABLE = "openshift_epel_rpm_url"

Epel = TypedDict("Epel", {"status": int})


def probe(request, context):
    # type: (dict[str, Any], Context) -> Epel
    source = request["source"] or context.variables[VARIABLE]  # The inventory's value may hold a login.
    if "://" not in source:
        return {"status": 200 if context.is_file(source) else 404}
    return {"status": download_status(context, source)}
