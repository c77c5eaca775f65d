# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A master's master-config.yaml, and the files beside it. The contents of its keys stay on the host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json

from ..host._files import dig_text
from ..host._probe import ProbeError
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import Literal, NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401

KeyFiles = TypedDict(
    "KeyFiles", {"absent": "list[str]", "loopback_context": "str | None", "bundle_is_ca": "NotRequired[bool]"}
)
Scheduler = TypedDict(
    "Scheduler",
    {
        "form": "Literal['absent', 'malformed', 'json']",
        "api_version": "NotRequired[str | None]",
        "keys": "NotRequired[list[str]]",
        "predicates": "NotRequired[list[str | None]]",
    },
)


def read_master_config(context):
    # type: (Context) -> dict[str, Any]
    path = context.config_base() + "/master/master-config.yaml"
    config = context.read_yaml(path)
    if config is None:
        raise ProbeError("absent", "%s does not exist" % path)
    return config


def key_files(context, names):
    # type: (Context, list[str]) -> KeyFiles
    """Which of the files that the upgrade signs with or embeds are absent."""
    folder = context.config_base() + "/master/"
    login = context.read_yaml(folder + "openshift-master.kubeconfig")
    return {
        "absent": [name for name in names if context.read_text(folder + name) is None],
        "loopback_context": dig_text(login, "current-context"),
        "bundle_is_ca": _trusts_only(context, login, folder + "ca.crt"),
    }


def _trusts_only(context, login, path):
    # type: (Context, dict[str, Any] | None, str) -> bool
    """Whether the CA bundle in the master's kubeconfig holds only the CA at this path.

    The installer embeds ca-bundle.crt there, so the kubeconfig shows what the bundle held.
    """
    embedded = dig_text(login, "clusters", 0, "cluster", "certificate-authority-data")
    try:
        bundle, authority = base64.b64decode(embedded or "").split(), (context.read_bytes(path) or b"").split()
    except (ProbeError, TypeError, ValueError):  # Python 2.7 raises TypeError for bad base64.
        return False
    return bool(bundle) and bundle == authority


def scheduler(context):
    # type: (Context) -> Scheduler
    text = context.read_text(context.config_base() + "/master/scheduler.json")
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
