# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""openshift-ansible's cache on each host. It holds secrets, so only the keys named here leave the host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import codecs
import json
import re
import stat

from ..config._facts import PATH
from ..host._files import dig, dig_text, refuse_deep_nesting, too_deep
from ..host._ini import ini_sections
from ..host._logins import without_logins
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import Literal

    from ..host._context import Context  # noqa: F401

    Form = Literal["absent", "empty", "byte_order_mark", "garbage", "ini", "json", "not_an_object"]


_VALUES = {
    "cloudprovider": ["kind"],
    "common": ["data_dir", "deployment_type", "hostname", "ip", "is_containerized", "portal_net"],
    "master": [
        "api_port",
        "api_url",
        "api_use_ssl",
        "bind_addr",
        "cluster_hostname",
        "cluster_method",
        "controllers_port",
        "debug_level",
        "default_subdomain",
        "embedded_etcd",
        "ha",
        "sdn_cluster_network_cidr",
    ],
    "node": ["debug_level", "node_image", "ovs_image"],
}
_COUNTED = ["api_env_vars", "controllers_env_vars", "etcd_hosts"]
_SESSION_SECRETS = ["session_auth_secrets", "session_encryption_secrets"]
_ROLE_NAME = re.compile(r"[a-z_]{1,40}$")

FactFile = TypedDict(
    "FactFile",
    {
        "form": "Form",
        "broken_roles": "list[str]",
        "cached": "dict[str, str]",  # By role.key.
        "filled": "list[str]",
        "secret_lengths": "dict[str, list[int] | None]",
        "executable": bool,
        "writable": bool,
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> FactFile
    content = context.read_bytes(PATH)
    executable = content is not None and bool(context.stat(PATH).st_mode & stat.S_IXUSR)
    return describe(content, executable, context.can_write(context.nearest_existing(PATH)))


def describe(content, executable=False, writable=True):
    # type: (bytes | None, bool, bool) -> FactFile
    """Say what form the content has, and what the upgrade would read from it."""
    form, document = _parse(content)
    refuse_deep_nesting(document, PATH)
    if not isinstance(document, dict):
        form, document = "not_an_object", {}
    values = dict((role + "." + key, dig_text(document, role, key)) for role in _VALUES for key in _VALUES[role])
    master = document["master"] if isinstance(document.get("master"), dict) else {}
    return {
        "form": form,
        "broken_roles": sorted(
            role if _ROLE_NAME.match(role) else "?" for role, keys in document.items() if not isinstance(keys, dict)
        ),
        "cached": dict((key, without_logins(value)[:300]) for key, value in values.items() if value),
        "filled": ["master." + key for key in _COUNTED if master.get(key)],
        "secret_lengths": dict((key, _lengths(dig(master, key))) for key in _SESSION_SECRETS if key in master),
        "executable": executable,
        "writable": writable,
    }


def _lengths(secrets):
    # type: (Any) -> list[int] | None
    return [len("%s" % (secret,)) for secret in secrets] if isinstance(secrets, list) else None


def _parse(content):
    # type: (bytes | None) -> tuple[Form, Any]
    if content is None:
        return "absent", {}
    if not content.strip():
        return "empty", {}
    if content.startswith(codecs.BOM_UTF8):
        return "byte_order_mark", {}  # The upgrade's JSON reader refuses a byte-order mark.
    text = content.decode("utf-8", "replace")
    try:
        return "json", json.loads(text)
    except RuntimeError:  # Python 2.7 has no RecursionError.
        raise too_deep(PATH)
    except ValueError:
        sections = ini_sections(text, lenient=False)  # The first releases wrote a section for each role.
        return ("ini", sections) if sections else ("garbage", {})
