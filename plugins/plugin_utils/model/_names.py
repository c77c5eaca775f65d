# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A node's three names: the registered one, the one that the playbooks pass to oc, and the one after the upgrade."""

import collections
import re
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from ...module_utils.api.reads._nodes import Node
from ...module_utils.probes._node_identity import KubeletConfig, NodeIdentity
from ..basics._finding import not_applicable
from ..basics._memo import once_each
from ..releases._builds import BUILDS
from ..releases._versions import Does
from ..snapshot._answers import failed, known
from ..snapshot._variables import Variables
from ._requests import HostProbe
from ._upgrade import Host, Upgrade

OVERRIDE = "openshift_kubelet_name_override"
OVERRIDE_FILE = "/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE"
WRONG_NAME = "the name is wrong"  # Rules of several groups report this cause.

# These cloud providers name the node themselves, from the cloud's own records.
_NAMING_PROVIDERS = ("aws", "openstack")
_DOTTED_QUAD = re.compile(r"\d+\.\d+\.\d+\.\d+")
_WEIGHTS = {"name": 4, "uuid": 3, "address": 2, "machine": 1}
# If more Nodes than this share an id, it came with a cloned image and identifies none of them.
_MOST_NODES_TO_AN_ID = 3
_NO_CONFIG = KubeletConfig(
    file="", node_name=None, hostname_override=None, cloud_provider=None, kubeconfig=None, volume_directory=None
)
NAME_VARIABLES = ["openshift_hostname", OVERRIDE, "openshift_cloudprovider_kind", "openshift_is_bootstrapped"]


class Name(NamedTuple):
    text: str
    origin: str
    from_metadata: bool = False  # If true, the real name comes from cloud metadata, and the text is only a guess.


def identity(host: Host) -> NodeIdentity:
    return host.answer("node_identity")


def node_config(host: Host) -> KubeletConfig:
    return known(identity(host)["config"]) or _NO_CONFIG


def override(host: Host) -> str:
    return host.variables.text(OVERRIDE).strip()


def cloud_of(host: Host) -> str:
    """The cloud whose metadata openshift-ansible would ask, by the same DMI strings."""
    dmi = identity(host)["dmi"]
    if dmi["bios_vendor"] == "Google":
        return "gce"
    if "Amazon EC2" in (dmi["bios_vendor"], dmi["sys_vendor"]) or dmi["product_version"].endswith(".amazon"):
        return "aws"
    return "openstack" if dmi["product_name"].startswith("OpenStack") else ""


def common_hostname(host: Host) -> Name:
    """The fact openshift.common.hostname."""
    upgrade = host.upgrade
    variable = OVERRIDE if upgrade.does(BUILDS.HONOURS_NAME_OVERRIDE) else "openshift_hostname"
    if host.variables.text(variable):
        return Name(host.variables.text(variable).lower(), variable)
    own = identity(host)
    sources = [(own["hostname_f"], "`hostname -f`"), (own["hostname"], "`hostname`"), (own["fqdn"], "ansible_fqdn")]
    candidates = [Name(text.lower(), origin) for text, origin in sources]
    valid = [name for name in candidates if _acceptable(name.text, upgrade)]
    valid.sort(key=lambda name: bool(_DOTTED_QUAD.fullmatch(name.text)))
    name = valid[0] if valid else Name(identity(host)["default_address"] or "", "the default address")
    asks = not upgrade.does(BUILDS.METADATA_NEEDS_A_PROVIDER) or host.variables.text("openshift_cloudprovider_kind")
    return name._replace(from_metadata=bool(asks and cloud_of(host)))


def _acceptable(name: str, upgrade: Upgrade) -> bool:
    return not (
        not name
        or name.startswith("localhost")
        or name.endswith("localdomain")
        or ("." not in name and not upgrade.does(BUILDS.SHORT_NAMES_ARE_VALID))
        or (name.endswith("novalocal") and upgrade.does(BUILDS.REJECTS_NOVALOCAL))
        or (len(name) > 63 and upgrade.does(BUILDS.REJECTS_LONG_NAMES))
    )


def nodename_fact(host: Host) -> Name:
    """The fact openshift.node.nodename."""
    upgrade, kernel_name = host.upgrade, identity(host)["hostname"].lower()
    if upgrade.does(BUILDS.GCE_NAMES_FROM_METADATA) and _cached_provider(host) == cloud_of(host) == "gce":
        return Name(kernel_name.partition(".")[0], "the GCE instance's name", from_metadata=True)
    bootstrapped = identity(host)["bootstrapped"] or host.variables.flag("openshift_is_bootstrapped")
    if upgrade.does(BUILDS.USES_KERNEL_NAME) or (
        upgrade.does(BUILDS.USES_KERNEL_NAME_ONCE_BOOTSTRAPPED) and bootstrapped
    ):
        return Name(kernel_name, "`hostname`")
    return common_hostname(host)


def _cached_provider(host: Host) -> Optional[str]:
    # The upgrade treats a fact file that it cannot parse as empty.
    file = host.answers.get("fact_file") if host.answers else None
    return file["cached"].get("cloudprovider.kind") if file and not failed(file) else None


@once_each
def playbook_name(host: Host) -> Name:
    if host.upgrade.does(BUILDS.HONOURS_NAME_OVERRIDE) and override(host):
        return Name(override(host).lower(), OVERRIDE)
    return nodename_fact(host)


def label_name(host: Host) -> Name:
    """The name by which a Node that matches the label is traced back to its inventory host."""
    if host.upgrade.does(BUILDS.LABEL_MAPS_BY_KUBELET_NAME):
        return playbook_name(host)
    return nodename_fact(host) if host.upgrade.does(BUILDS.LABEL_MAPS_BY_NODENAME) else common_hostname(host)


def kubelet_name(host: Host) -> Optional[Name]:
    config = node_config(host)
    return future_kubelet_name(
        host.upgrade.does,
        hostname=identity(host)["hostname"],
        node_name=config.get("hostname_override") or config.get("node_name"),
        override=override(host),
        override_file=known(identity(host)["override_file"]),
        cloud_provider=config.get("cloud_provider"),
    )


def future_kubelet_name(
    does: Does,
    hostname: str,
    node_name: Optional[str] = None,
    override: Optional[str] = None,
    override_file: Optional[str] = None,
    cloud_provider: Optional[str] = None,
) -> Optional[Name]:
    """Return the name that a kubelet takes after an upgrade, or None if the cloud provider names it."""
    if cloud_provider in _NAMING_PROVIDERS:
        return None
    sources: List[Tuple[Optional[str], str]] = []
    if not does(BUILDS.KUBELET_DROPS_NODE_NAME):
        sources.append((node_name, "nodeName in node-config.yaml"))
    if does(BUILDS.WRITES_OVERRIDE_FILE):
        sources.append((override, OVERRIDE))
    if does(BUILDS.SYNC_POD_READS_OVERRIDE_FILE):
        sources.append((override_file, OVERRIDE_FILE))
    if cloud_provider == "vsphere":
        sources = []
    text, origin = next(((text, origin) for text, origin in sources if text), (hostname, "`hostname`"))
    return Name(str(text).strip().lower(), origin)


def claimed_name(host: Host) -> Optional[str]:
    """The name that the host's own files say it is registered under."""
    config = node_config(host)
    kubeconfig = re.search(r"system:node:(.+)\.kubeconfig$", config.get("kubeconfig") or "")
    certificate = identity(host)["certificate_name"]
    claims = [
        None if failed(certificate) else certificate,
        config.get("hostname_override") or config.get("node_name"),
        kubeconfig and kubeconfig.group(1),
    ]
    return next((str(claim).lower() for claim in claims if claim), None)


@once_each
def node_of(host: Host) -> Optional[Node]:
    """Return the Node of this machine, even if its name differs from the host's."""
    index, scores = _node_index(host.upgrade), collections.Counter()  # type: ignore[var-annotated]
    ids = [
        ("name", claimed_name(host)),
        ("uuid", _uuid(identity(host)["dmi"]["product_uuid"])),
        ("machine", known(host.platform["machine_id"])),
    ] + [("address", address) for address in identity(host)["addresses"]]
    for kind, value in ids:
        for name in index.get((kind, value), ()):
            scores[name] += _WEIGHTS[kind]
    nodes = nodes_by_name(host.upgrade)
    # A renamed host leaves an old Node behind that is not Ready. An id that cloned hosts share is no match by itself.
    candidates = [name for name, score in scores.items() if score > _WEIGHTS["machine"]]
    return nodes[max(candidates, key=lambda name: (scores[name], nodes[name]["ready"], name))] if candidates else None


def registered_name(host: Host) -> Optional[str]:
    """Return the Node's name from the API, or from the host's own files if the API was not read."""
    if host.upgrade.api_nodes is None:
        return claimed_name(host)
    node = node_of(host)
    return node["name"] if node else None


@once_each
def nodes_by_name(upgrade: Upgrade) -> Dict[str, Node]:
    return {node["name"]: node for node in upgrade.api("nodes")}


@once_each
def _node_index(upgrade: Upgrade) -> Dict[Tuple[str, Optional[str]], List[str]]:
    index = collections.defaultdict(list)
    for node in upgrade.api("nodes"):
        for key in _ids_of(node):
            index[key].append(node["name"])
    return {key: names for key, names in index.items() if key[1] and len(names) <= _MOST_NODES_TO_AN_ID}


def _ids_of(node: Node) -> Iterator[Tuple[str, Optional[str]]]:
    yield "name", node["name"]
    yield "uuid", _uuid(node["system_uuid"] or "")
    yield "machine", node["machine_id"]
    for address in node["addresses"]:
        yield "address", address


def _uuid(text: str) -> str:
    """Normalize a UUID. Kernels and kubelets disagree on the byte order of its first three fields."""
    fields = text.lower().split("-")
    return "-".join(["".join(sorted(re.findall("..", field))) for field in fields[:3]] + fields[3:])


def node_or_skip(host: Host) -> Node:
    node = node_of(host)
    if node is None:
        raise not_applicable("It has no Node: see cluster.ready_again.")
    return node


def _names_to_resolve(host: Host) -> Dict[str, Any]:
    variables = Variables(host.inventory)
    names = map(variables.text, filter(variables.can_read, ("openshift_hostname", OVERRIDE)))
    return {"resolve": [name for name in names if name]}


NODE_IDENTITY = HostProbe("node_identity", _names_to_resolve)
