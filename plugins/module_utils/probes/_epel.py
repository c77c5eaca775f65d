# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the host can get EPEL's release rpm, from the file or the URL that Ansible's yum module will be given."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re
import ssl
import sys

from ..host._files import as_bytes, read_text
from ..host._http import get, urljoin, urlsplit
from ..host._ini import ini_sections
from ..host._types import TypedDict

if sys.version_info[0] == 2:
    from urllib import getproxies, proxy_bypass
else:
    from urllib.request import getproxies, proxy_bypass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._probe import Context  # noqa: F401

VARIABLE = "openshift_epel_rpm_url"

_MOST_REDIRECTS = 5
_SECONDS_TO_WAIT = 15

Epel = TypedDict("Epel", {"status": int})


def probe(request, context):
    # type: (dict[str, Any], Context) -> Epel
    source = request["source"] or context.variables[VARIABLE]  # The inventory's may hold a login.
    if "://" not in source:
        return {"status": 200 if os.path.isfile(as_bytes(source)) else 404}
    # Only the status is used, so the server need not prove who it is, and is given no login.
    url, tls = re.sub(r"(?<=://)[^/]*@", "", source), ssl.create_default_context()
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    for _redirect in range(_MOST_REDIRECTS):
        response = get(url, min(_SECONDS_TO_WAIT, context.seconds_left()), tls, proxy=_proxy_for(url))
        if response.status // 100 != 3:
            break
        url = urljoin(url, response.headers.get("location", ""))
    return {"status": response.status}


def _proxy_for(url):
    # type: (str) -> str | None
    parts = urlsplit(url)
    if proxy_bypass(parts.hostname or ""):
        return None
    proxy = ini_sections(read_text("/etc/yum.conf")).get("main", {}).get("proxy")
    return proxy if proxy and proxy != "_none_" else getproxies().get(parts.scheme)
