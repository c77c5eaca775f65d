# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the host can get EPEL's release rpm, from the file or the URL that Ansible's yum module will be given."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import ssl

from ..host._http import urljoin
from ..host._ini import ini_sections
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

VARIABLE = "openshift_epel_rpm_url"

_MOST_REDIRECTS = 5
_SECONDS_TO_WAIT = 15

Epel = TypedDict("Epel", {"status": int})


def probe(request, context):
    # type: (dict[str, Any], Context) -> Epel
    source = request["source"] or context.variables[VARIABLE]  # The inventory's may hold a login.
    if "://" not in source:
        return {"status": 200 if context.is_file(source) else 404}
    # Only the status is used, so the server need not prove who it is, and is given no login.
    url, tls = re.sub(r"(?<=://)[^/]*@", "", source), context.new_tls()
    tls.verify_mode = ssl.CERT_NONE
    for _redirect in range(_MOST_REDIRECTS):
        proxy = context.proxy_for(url, _yums_proxy(context))
        response = context.get(url, min(_SECONDS_TO_WAIT, context.seconds_left()), tls, proxy=proxy)
        if response.status // 100 != 3:
            break
        url = urljoin(url, response.headers.get("location", ""))
    return {"status": response.status}


def _yums_proxy(context):
    # type: (Context) -> str | None
    proxy = ini_sections(context.read_text("/etc/yum.conf")).get("main", {}).get("proxy")
    return None if proxy == "_none_" else proxy
