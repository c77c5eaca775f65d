# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that subscription-manager has enabled."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._files import read_text
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._probe import Context  # noqa: F401

_SECTION = re.compile(r"^\[([^\]\n]+)\]", re.MULTILINE)
_DISABLED = re.compile(r"^enabled\s*=\s*(0|no|false)\s*$", re.MULTILINE | re.IGNORECASE)
_OF_RED_HAT = re.compile(r"^name\s*=.*Red Hat", re.MULTILINE)

SubscribedRepos = TypedDict("SubscribedRepos", {"enabled": "list[str]", "named_red_hat": int})


def probe(request, context):
    # type: (dict[str, Any], Context) -> SubscribedRepos
    pieces = _SECTION.split(read_text("/etc/yum.repos.d/redhat.repo") or "")
    enabled = dict((name, text) for name, text in zip(pieces[1::2], pieces[2::2]) if not _DISABLED.search(text))
    return {
        "enabled": sorted(enabled),
        "named_red_hat": sum(1 for text in enabled.values() if _OF_RED_HAT.search(text)),
    }
