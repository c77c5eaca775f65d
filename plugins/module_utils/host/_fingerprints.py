# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Short digests, which let a rule compare a host with the inventory without storing the values of either."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable  # noqa: F401


def fingerprint(text):
    # type: (str) -> str
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]


def of_users(users):
    # type: (Iterable[tuple[str, str]]) -> dict[str, str | None]
    """Return digests of htpasswd's entries. A hash without a salt gets none, as a reader could test passwords on it."""
    return dict(
        (fingerprint(name), fingerprint(hashed.strip()) if hashed.startswith("$") else None) for name, hashed in users
    )


def of_htpasswd(text):
    # type: (str) -> dict[str, str | None]
    entries = (line.partition(":") for line in text.splitlines() if not line.startswith("#"))
    return of_users((name, hashed) for name, _colon, hashed in entries if name and hashed)
