# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The form of a master's scheduler.json."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ._files import config_base, dig_text, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def describe():
    # type: () -> dict[str, Any]
    text = read_text(config_base() + "/master/scheduler.json")
    if text is None:
        return {"form": "absent"}
    try:
        policy = json.loads(text)
    except (ValueError, RuntimeError):  # Python 2.7 has no RecursionError.
        policy = None
    if not isinstance(policy, dict):
        return {"form": "malformed"}
    predicates = policy["predicates"] if isinstance(policy.get("predicates"), list) else []
    return {
        "form": "json",
        "api_version": dig_text(policy, "apiVersion"),
        "keys": sorted(policy),
        "predicates": [dig_text(each, "name") for each in predicates],
    }
