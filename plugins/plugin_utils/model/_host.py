# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""One host: what the inventory says of it, and what its probes answered."""

from typing import TYPE_CHECKING, Any, Dict, Mapping, Optional

from .._finding import NotAsked, Undecided, cannot_tell, not_applicable
from .._memo import cached_property
from .._versions import Version, release_of
from ..releases._phases import CONTAINERIZED_BY_VARIABLE
from ._running_version import running_version
from ._variables import Variables

if TYPE_CHECKING:
    from ._upgrade import Upgrade

_FIXES = {
    "timeout": "Find what keeps it waiting, or raise preflight_timeout.",
    "missing_tool": "Install it.",
    "absent": "Restore the file, or correct the host's groups in the inventory.",
    "malformed": "Correct the file, or restore it from a backup.",
    "too_large": "Restore the file from a backup: no healthy one is that large.",
    "too_deep": "Restore the file from a backup: no healthy one is nested that deeply.",
    "variable": "Define what it refers to, or give the vault password with --ask-vault-pass.",
    "crash": "Run again. If it recurs, report it with snapshot.json.",
}


def error_of(answer: Any) -> Optional[Mapping[str, str]]:
    """The cause, if a probe returned one in place of this answer."""
    error = answer.get("error") if isinstance(answer, dict) else None
    return error if isinstance(error, dict) else None


def known(answer: Any) -> Any:
    """A probe's answer, or a part of one. Where the probe could not read it, the rule cannot decide."""
    error = error_of(answer)
    if error is None:
        return answer
    message = error["message"].rstrip(".") + "."
    sentence = "T" + message[1:] if message.startswith("the ") else message
    raise cannot_tell(sentence, _FIXES.get(error["kind"], "Repair it on the host, and run again."))


def version_on(platform: Mapping[str, Any], prefix: str, master: bool) -> Optional[str]:
    return running_version(known(platform["rpms"]), known(platform["image_tags"]), prefix, master)


def not_in_snapshot(what: str, cluster_wide: bool = False) -> Undecided:
    """For a part of a probe's answer."""
    return NotAsked(not_surveyed(what, cluster_wide).finding)


def not_surveyed(what: str, cluster_wide: bool = False) -> Undecided:
    """For the whole of one."""
    return cannot_tell(
        f"The snapshot does not hold {what}.",
        "Run the pre-flight against the cluster with these settings.",
        cluster_wide=cluster_wide,
    )


class Host:
    def __init__(self, upgrade: "Upgrade", name: str) -> None:
        self.upgrade = upgrade
        self.name = name
        self.inventory: Mapping[str, Any] = upgrade.snapshot["inventory"]["hosts"].get(name, {})
        self.survey: Optional[Mapping[str, Any]] = upgrade.snapshot["hosts"].get(name)
        self.variables = Variables(self.inventory, self._fact)

    def is_in(self, *groups: str) -> bool:
        return any(self.name in self.upgrade.members(group) for group in groups)

    @cached_property
    def access_error(self) -> Optional[Mapping[str, str]]:
        """Why nothing that this host answered can be used."""
        if self.survey is None:
            return None
        error = error_of(self.survey) or error_of(self.survey.get("platform"))
        if error is None and not self.survey["platform"]["root"]:
            return {"kind": "not_root", "message": "the login is not root and become is off"}
        return error

    @property
    def surveyed(self) -> bool:
        return self.survey is not None and self.access_error is None

    def answer(self, probe: str) -> Dict[str, Any]:
        if self.survey is None:
            raise not_applicable("Outside this run's hosts.")
        if self.access_error:
            raise not_applicable("The host could not be surveyed: see topology.reachable.")
        if probe not in self.survey:
            raise not_surveyed(f"this host's answer to the {probe} probe")
        answer: Dict[str, Any] = known(self.survey[probe])
        return answer

    @property
    def platform(self) -> Dict[str, Any]:
        return self.answer("platform")

    @property
    def atomic(self) -> bool:
        return bool(self.platform["atomic"])

    @cached_property
    def containerized(self) -> bool:
        """Whether OpenShift itself comes as images rather than rpms."""
        by_variable = self.upgrade.does(CONTAINERIZED_BY_VARIABLE) and self.variables.flag("containerized")
        return self.atomic or by_variable

    def installed(self, rpm: str) -> Optional[str]:
        version: Optional[str] = known(self.platform["rpms"]).get(rpm)
        return version

    @cached_property
    def version(self) -> Optional[str]:
        """The version of the control plane on a master, and of the node elsewhere."""
        return version_on(self.platform, self.upgrade.prefix, master=self.is_in("masters"))

    @property
    def release(self) -> Optional[Version]:
        return release_of(self.version)

    def _fact(self, name: str) -> str:
        """For the marks in a snapshot of format 1."""
        identity = self.answer("node_identity")
        facts = {
            "nodename": identity["hostname"],
            "hostname": identity["hostname"].partition(".")[0],
            "fqdn": identity["fqdn"],
            "address": identity["default_address"],
        }
        return str(facts.get(name) or "")
