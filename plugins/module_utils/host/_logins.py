# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Removes credentials from data. Everything that enters a snapshot passes through here."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# docker refuses an image name with a login in it. This marker keeps such a name invalid once the login is gone.
LOGIN = "LOGIN@"
HIDDEN = "(hidden)"

_TEXT = (str, type(b"".decode("ascii")))
_SECRET = r"(?:pass(?:word|wd|phrase)|secret|(?:secret|access|api)[_-]?key|token)"
_SECRET_KEY = re.compile(r"(?i)(?:^|[_.-])pass$|(?<!ht)%s$" % _SECRET)
# In the value of such a key, everything before an @ is a login, whatever characters it holds.
_ADDRESS_KEY = re.compile(r"(?i)(?:image|image_name|prefix|registry|registries|url|url_master|proxy)$")
_ALL_BEFORE_THE_HOST = re.compile(r"(?s)^(\w+://)?.*@(?!sha256:)")

# Every repetition is bounded, so that a long text cannot make the search slow.
_UP_TO_THE_HOST = r"(?:(?![,;]\w{1,9}://)\S){0,1024}@(?!sha256:)"
_IN_A_URL = re.compile(
    r"(?<=://)(?![\w-]{1,64}\.[\w.-]{1,256}(?::\d{1,5})?/(?:[^\s@]{0,1024}/)?@)"  # Not a folder such as /@group.
    r"(?:[^\s/:@\[]{1,256}:(?!\d{1,5}(?![^\s/,;:)'\"]))[^@\n]{0,256}(?=@))?" + _UP_TO_THE_HOST
)
_BEFORE_A_HOST = re.compile(r"""(?<![^\s,"'=(\[])(?!mailto:)[^\s:@,"'=/(\[]{1,256}:(?!//)\S{0,512}@(?!sha256:)(?=\w)""")
# Outside a URL or quotes, token=x may be a label.
_ASSIGNED = re.compile(
    r"(?i)((?<!ht)(?:pass(?:word|wd|phrase)=(?!=)|[?&]\w{0,32}%s=|%s[\"']: ?(?=[\"'])))" % (_SECRET, _SECRET)
    + r"""(?:"[^"]{1,1024}"|'[^']{1,1024}'|[^\s&,;"']+)"""
)
_QUERY = re.compile(r"(://[^\s?]{0,2048})\?\S*")
_MAY_HOLD_ONE = re.compile(r"""[@?=]|["']:|PRIVATE KEY""")


def without_logins(data, keep_queries=False):
    # type: (Any, bool) -> Any
    """Return a copy of any JSON data without credentials.

    URLs lose their queries too, unless ``keep_queries`` is set.
    """
    if isinstance(data, dict):
        return dict((without_logins(key, keep_queries), without_logins(data[key], keep_queries)) for key in data)
    if isinstance(data, (list, tuple)):
        return [without_logins(item, keep_queries) for item in data]
    if not isinstance(data, _TEXT) or not _MAY_HOLD_ONE.search(data):
        return data
    if "PRIVATE KEY-----" in data:
        return HIDDEN
    text = _BEFORE_A_HOST.sub(LOGIN, _IN_A_URL.sub("", data)) if "@" in data else data
    return _ASSIGNED.sub(r"\1" + HIDDEN, text if keep_queries else _QUERY.sub(r"\1", text))


def without_named_secrets(name, value):
    # type: (str, Any) -> Any
    """Hide the parts of a variable's value that its name or their keys mark as secret."""
    if isinstance(value, dict):
        return dict((key, without_named_secrets("%s" % (key,), item)) for key, item in value.items())
    if isinstance(value, list):
        return [without_named_secrets(name, item) for item in value]
    if value and value is not True and _SECRET_KEY.search(name):
        return HIDDEN
    if isinstance(value, _TEXT) and _ADDRESS_KEY.search(name):
        return _ALL_BEFORE_THE_HOST.sub(lambda match: match.group(1) or LOGIN, value)
    return value
