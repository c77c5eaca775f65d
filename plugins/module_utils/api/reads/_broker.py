# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the Ansible service broker keeps its data."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._files import dig, parse_yaml
from ...host._probe import ProbeError
from ...host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Literal  # noqa: F401

    from .._oc import Client  # noqa: F401

CONFIG = "broker-config"

BrokerStore = TypedDict("BrokerStore", {"kind": "Literal['crd', 'etcd', 'malformed']"})


def broker_store(client, namespace):
    # type: (Client, str) -> BrokerStore | None
    """Return where the broker stores its data, or None if it has no configuration.

    The configuration holds the registries' passwords, so none of its text is returned.
    """
    items = client.items("/api/v1/namespaces/%s/configmaps" % namespace)
    data = next((item.get("data") for item in items if item["metadata"]["name"] == CONFIG), None)
    if data is None:
        return None
    try:
        store = dig(parse_yaml(data.get(CONFIG, ""), CONFIG), "dao")
    except ProbeError as error:
        if error.kind != "malformed":
            raise
        store = None
    if not isinstance(store, dict):
        return {"kind": "malformed"}
    return {"kind": "crd" if store.get("type") == "crd" else "etcd"}
