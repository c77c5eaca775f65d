# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images that a host already has, and what makes its view of a registry differ from another host's."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import threading

from ..host._probe import or_error
from ..host._types import TypedDict
from ..registries._askers import REGISTRY, Askers
from ..registries._docker_settings import registries_with_certificates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401
    from ..registries._docker_settings import RegistryLists  # noqa: F401

OPENS_RPM_DATABASE = True  # It opens the database inside etcd's container.

_SECONDS_TO_GREET = 5
_ETCD_UNIT = "/etc/systemd/system/etcd_container.service"
_ETCD_IMAGE = re.compile(r"^ExecStart=.*\s(\S*/etcd\S*)[ \t]*$", re.MULTILINE)

EtcdContainer = TypedDict("EtcdContainer", {"image": str, "version": "str | None"})
LocalImages = TypedDict(
    "LocalImages",
    {
        "has_skopeo": bool,
        "logins": "list[str]",
        "kubelets_logins": "NotRequired[list[str]]",
        "certificates": "list[str]",
        "docker": "NotRequired[RegistryLists]",
        "greetings": "NotRequired[dict[str, list[str]]]",
        "asked_in_part": "NotRequired[bool]",  # Set when a snapshot is converted.
        "images": "list[str] | Failure",
        "etcd_container": "NotRequired[EtcdContainer | Failure | None]",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> LocalImages
    askers = Askers(request, context)
    answer = {
        "has_skopeo": context.find_tool("skopeo") is not None,
        "logins": sorted(askers.roots_logins),
        "kubelets_logins": sorted(askers.kubelets_logins),
        "certificates": registries_with_certificates(context),
        "docker": askers.lists,
        "greetings": _greetings(askers, request["registries"], context),
        "images": or_error(_images, context, request["names"]),
    }  # type: LocalImages
    if request["etcd"]:
        answer["etcd_container"] = or_error(etcd_container, context)
    return answer


def _greetings(askers, registries, context):
    # type: (Askers, list[str], Context) -> dict[str, list[str]]
    """Test whether this host can connect to each registry.

    Of hosts with equal settings, only one asks for images, so this tells apart a host that a firewall or a certificate
    stops.
    """
    greetings = dict((name, ["unreachable"]) for name in registries if re.match(REGISTRY + "$", name))

    def greet(registry):
        # type: (str) -> None
        accesses = askers.dockers_access(registry, None), askers.installers_access(registry, None)
        greetings[registry] = [askers.client(access).greeting() for access in accesses]

    # Threads are needed because a name lookup ignores the socket's timeout.
    threads = [threading.Thread(target=greet, args=(registry,)) for registry in greetings]
    deadline = context.now() + min(_SECONDS_TO_GREET, context.seconds_left() / 4)
    for thread in threads:
        thread.daemon = True
        thread.start()
    for thread in threads:
        thread.join(max(0.0, deadline - context.now()))
    return dict(greetings)


def _images(context, names):
    # type: (Context, list[str]) -> list[str]
    """The local images whose repositories end in one of these names."""
    rows = [line.split() for line in context.docker("images").splitlines()[1:]]
    return sorted("%s:%s" % (row[0], row[1]) for row in rows if len(row) > 1 and row[0].rpartition("/")[2] in names)


def etcd_container(context):
    # type: (Context) -> EtcdContainer | None
    """The image in etcd_container's unit, and the version of etcd that runs from it."""
    images = _ETCD_IMAGE.findall(context.read_text(_ETCD_UNIT) or "")
    if not images:
        return None
    image = images[0].rpartition("@sha256:")[0] or images[0]
    # Most hosts run the tag `latest`. The upgrade then asks rpm inside the container.
    query = ["exec", "etcd_container", "rpm", "-qa", "--qf", "%{version}\\n", "etcd*"]
    versions = re.findall(r":v?(\d+\.\d+\.\d+)[\w.-]*$", image)
    versions = versions or re.findall(r"^\d+\.\d+\.\d+", "%s" % or_error(context.docker, *query))
    return {"image": image.rpartition("@")[2], "version": versions[0] if versions else None}
