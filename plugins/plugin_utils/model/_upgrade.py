# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The upgrade that a snapshot describes: the cluster, the target, the phase and one openshift-ansible build."""

from typing import Any, Dict, FrozenSet, List, Mapping, Optional

from .._finding import Undecided, cannot_tell, not_applicable
from .._memo import cached_property
from .._settings import Settings
from .._versions import Builds, Version, dotted, numbers
from ..releases._lookup import first_build_without
from ..releases._phases import READS_NEW_DEPLOYMENT_TYPE_NAME
from ..releases._releases import RELEASES, SERVICE_PREFIXES
from ._host import Host, error_of, not_in_snapshot, not_surveyed, version_on
from ._variables import Variables

GROUPS = ("masters", "nodes", "etcd", "lb", "nfs", "glusterfs", "glusterfs_registry")
NEW_GROUPS = ("new_masters", "new_nodes", "new_etcd")
WRONG_DEPLOYMENT_TYPE = "deployment type"  # The cause that rules of several groups share.

_API_FIXES = {
    "forbidden": "Bind admin.kubeconfig's user to cluster-admin, or restore the file from another master.",
    "unauthorized": "The API refuses admin.kubeconfig. Restore it from another master or a backup.",
    "bad_kubeconfig": "Restore admin.kubeconfig from another master or a backup.",
    "missing_tool": "Install the OpenShift client on the masters.",
}


class Upgrade:
    def __init__(self, snapshot: Mapping[str, Any], settings: Settings, build: Optional[Version] = None) -> None:
        self.snapshot = snapshot
        self.settings = settings
        self.phase = settings.phase
        self.target = settings.target
        self.build = build or settings.build or RELEASES[settings.target].last_build
        self._members = {group: frozenset(names) for group, names in snapshot["inventory"]["groups"].items()}
        self._hosts: Dict[str, Host] = {}

    def does(self, behaviour: Builds) -> bool:
        return self.build in behaviour

    def has_format(self, number: int) -> bool:
        """For the part of a rule that reads what snapshots of earlier formats lack."""
        return bool(self.snapshot["schema"] >= number)

    def build_without(self, behaviour: Builds) -> str:
        return first_build_without(behaviour, self.build)

    @property
    def upgrades_control_plane(self) -> bool:
        return self.phase in ("control_plane", "upgrade", "after_control_plane")

    @property
    def upgrades_nodes(self) -> bool:
        return self.phase in ("nodes", "upgrade", "after_nodes")

    @property
    def ansible_version(self) -> Version:
        """Of the Ansible that will run the upgrade."""
        return numbers(self.settings.given.get("ansible_version") or self.snapshot["controller"]["ansible_version"])

    @property
    def ad_hoc(self) -> bool:
        """Whether the snapshot was taken for one host, and so knows little of the others."""
        return bool(self.snapshot.get("ad_hoc"))

    def members(self, group: str) -> FrozenSet[str]:
        return self._members.get(group, frozenset())

    def host(self, name: str) -> Host:
        if name not in self._hosts:
            self._hosts[name] = Host(self, name)
        return self._hosts[name]

    def hosts(self, *groups: str) -> List[Host]:
        """The hosts of these groups, in inventory order."""
        by_group = self.snapshot["inventory"]["groups"]
        return [self.host(name) for name in dict.fromkeys(name for group in groups for name in by_group.get(group, ()))]

    @cached_property
    def first_master(self) -> Host:
        return self.host(self.snapshot["inventory"]["groups"]["masters"][0])

    @property
    def variables(self) -> Variables:
        """The first master's, where the upgrade takes its cluster-wide decisions."""
        return self.first_master.variables

    @cached_property
    def deployment_type(self) -> str:
        """The inventory's, in either spelling. Whether this build reads that spelling is a rule's business."""
        names = ["openshift_deployment_type", "deployment_type"]
        return self.variables.text(*(names if self.does(READS_NEW_DEPLOYMENT_TYPE_NAME) else reversed(names)))

    @cached_property
    def prefix(self) -> str:
        """What the names of OpenShift's packages and units start with."""
        if self.deployment_type not in SERVICE_PREFIXES:
            raise cannot_tell(
                f"The deployment type is {self.deployment_type or 'not set'}, so the packages' names are not known.",
                "Set openshift_deployment_type (deployment_type before 3.6) to origin or openshift-enterprise.",
                breaks='"Verify upgrade can proceed on first master" refuses it.',
                cause=WRONG_DEPLOYMENT_TYPE,
                cluster_wide=True,
            )
        return SERVICE_PREFIXES[self.deployment_type]

    @cached_property
    def target_name(self) -> str:
        """The target as this product's rpms and images number it."""
        return RELEASES[self.target].origin_name if self.prefix == "origin" else dotted(self.target)

    @cached_property
    def control_plane_version(self) -> Optional[str]:
        """What the first master runs, or else the master that answered for the API."""
        platform = self.snapshot["cluster"].get("api", {}).get("platform")
        if self.first_master.surveyed:
            return self.first_master.version
        return version_on(platform, self.prefix, master=True) if platform and not error_of(platform) else None

    @cached_property
    def source(self) -> Optional[Version]:
        """The oldest release that is still running."""
        found = []
        for host in self.hosts("masters") if self.phase == "control_plane" else self.hosts("masters", "nodes"):
            try:
                found.append(host.release)
            except Undecided:
                continue
        return min(filter(None, found), default=None)

    def api(self, read: str) -> Any:
        """One part of the API's answer."""
        errand = self.snapshot["cluster"].get("api")
        if errand is None and self.ad_hoc:
            raise not_applicable("Needs the API, which an ad-hoc run reads only on masters.")
        if errand is None:
            raise not_surveyed("the API's answer", cluster_wide=True)
        error = error_of(errand) or error_of(errand["api"])
        if error is None and read not in errand["api"]:
            raise not_in_snapshot("the API's " + read.replace("_", " "), cluster_wide=True)
        error = error or error_of(errand["api"][read])
        if error is None:
            return errand["api"][read]
        if error_of(errand) and all(master.access_error for master in self.hosts("masters")):
            raise not_applicable("No master could be surveyed: see topology.reachable.")
        raise cannot_tell(
            f"The API could not be read from {errand['host']}: {error['message']}",
            _API_FIXES.get(error["kind"], "Bring the master API back, and try `oc get nodes` on a master."),
            breaks="Every task that calls oc.",
            cause="api",
            cluster_wide=True,
        )

    @cached_property
    def api_nodes(self) -> Optional[List[Dict[str, Any]]]:
        """The Node objects, for code that can do without them."""
        try:
            return list(self.api("nodes"))
        except Undecided:
            return None
