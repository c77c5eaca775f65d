# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Requests a URL that the upgrade will use, and returns only its status."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import ssl

from ._http import urljoin, urlsplit
from ._ini import ini_sections
from ._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._context import Context  # noqa: F401

_MOST_REDIRECTS = 5
_SECONDS_TO_WAIT = 15
# The clouds' metadata services are link-local, except for Alibaba's.
_METADATA = re.compile(r"169\.254\.|100\.100\.100\.200$|fd00:ec2:|metadata(\.google\.internal)?\.?$")


def name_in(url):
    # type: (str) -> str
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        raise ProbeError("unreachable", "its URL is not valid")


def is_metadata(context, url):
    # type: (Context, str) -> bool
    name = name_in(url)
    return bool(_METADATA.match(name) or _METADATA.match(context.address_of(name) or ""))


def download_status(context, source):
    # type: (Context, str) -> int
    """Request the URL through yum's proxy. The server's certificate is not verified, and no login is sent."""
    url, tls = re.sub(r"(?<=://)[^/]*@", "", source), context.new_tls()
    tls.verify_mode = ssl.CERT_NONE
    for _redirect in range(_MOST_REDIRECTS):
        if is_metadata(context, url):
            raise ProbeError("not_tried", "it leads to a cloud's metadata service, which the checks never call")
        proxy = context.proxy_for(url, _yums_proxy(context))
        response = context.get(url, min(_SECONDS_TO_WAIT, context.seconds_left() / 2), tls, proxy=proxy)
        if response.status // 100 != 3:
            break
        url = urljoin(url, response.headers.get("location", ""))
    status = response.status  # type: int
    return status


def _yums_proxy(context):
    # type: (Context) -> str | None
    proxy = ini_sections(context.read_text("/etc/yum.conf")).get("main", {}).get("proxy")
    return None if proxy == "_none_" else proxy
