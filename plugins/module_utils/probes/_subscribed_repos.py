# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that subscription-manager has enabled."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type


from ..host._ini import ini_sections
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401


SubscribedRepos = TypedDict("SubscribedRepos", {"enabled": "list[str]", "named_red_hat": int})


def probe(request, context):
    # type: (dict[str, Any], Context) -> SubscribedRepos
    repos = ini_sections(context.read_text("/etc/yum.repos.d/redhat.repo"))
    enabled = [name for name in repos if repos[name].get("enabled", "").lower() not in ("0", "no", "false")]
    return {
        "enabled": sorted(enabled),
        "named_red_hat": sum("Red Hat" in repos[name].get("name", "") for name in enabled),
    }
