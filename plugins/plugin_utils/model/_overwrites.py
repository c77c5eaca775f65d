# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a host loses when the upgrade overwrites its files. The files themselves are data, in OVERWRITES."""

import re
from typing import Any, Callable, Dict, List, Mapping, Optional, Sequence

from ...module_utils.probes._site_edits import SiteEdit
from ...module_utils.repair._checked_state import API_POD
from ...module_utils.repair._file_steps import KeepLines
from ...module_utils.repair._step import Step
from ..basics._by_hand import if_in_part
from ..basics._finding import FAIL, WARN, Finding, Fix
from ..basics._steps import SetVariable
from ..basics._words import listed
from ..releases._builds import BUILDS
from ..releases._overwrites import OVERWRITES, Overwrite
from ..snapshot._answers import known, not_in_snapshot
from ..snapshot._declared import Presence, Variable
from . import _scope as scope
from ._requests import HostProbe
from ._upgrade import Host
from .inventory._digests import digested
from .masters._master_config import answer_to, master_read

_AUDIT = "openshift_master_audit_config"
_SIGNING = "openshift_control_plane_apply_cluster_signing_config"
_CLOUD, _ETCD_UPGRADE = "openshift_cloudprovider_kind", "openshift_etcd_upgrade"
_CRIO = "openshift_use_crio"


def _is_upgraded_master(host: Host) -> bool:
    return host.upgrade.upgrades_control_plane and host.is_in("masters")


_PARTS: Mapping[str, Callable[[Host], bool]] = {
    "any": lambda host: host.name in scope.upgraded(host.upgrade),
    "node": lambda host: host.name in scope.node_parts(host.upgrade),
    "master": _is_upgraded_master,
    "etcd": lambda host: (
        _is_upgraded_master(host) and host.is_in("etcd") and host.variables.flag(_ETCD_UPGRADE, default=True)
    ),
}


def _audit_folder_is_unmounted(host: Host) -> bool:
    """The API's new pod gets the mount only if the inventory, or else the fact file, has an audit log there."""
    if not host.upgrade.does(BUILDS.MOUNTS_AUDIT_FOLDER):
        return True
    if host.variables.defines(_AUDIT):
        return not host.variables.get(_AUDIT).get("in_log_folder")
    return "auditFilePath" not in answer_to(host, "remembered").get("audit_config", [])


def _signing_is_set(host: Host) -> bool:
    """Whether the upgrade sets the signer. Its task omits the bool filter, so the text "false" counts as true."""
    return not host.upgrade.does(BUILDS.CLUSTER_SIGNER_HAS_A_SWITCH) or bool(host.variables.get(_SIGNING, default=True))


def _has_static_pods(host: Host) -> bool:
    return API_POD in known(host.platform["image_tags"])


# These may read the host's answers, so they are tested after the probes have run.
CONDITIONS: Mapping[str, Callable[[Host], bool]] = {
    "audit_folder_is_unmounted": _audit_folder_is_unmounted,
    "has_static_pods": _has_static_pods,
    "lacks_static_pods": lambda host: not _has_static_pods(host),
    "is_not_atomic": lambda host: not host.atomic,
    "signing_is_set": _signing_is_set,
    "uses_crio": lambda host: host.variables.flag(_CRIO),
    "uses_vsphere": lambda host: host.variables.text(_CLOUD) == "vsphere",
}


def _of_check(check: str) -> List[Overwrite]:
    return [each for each in OVERWRITES if each.check == check]


def variables_of(check: str) -> List[Variable]:
    overwrites = _of_check(check)
    read = [name for each in overwrites for names in (*each.kept_by.values(), *each.set_by.values()) for name in names]
    switches = [Presence(name) for each in overwrites for name in each.unless]
    return [*dict.fromkeys(read), *switches, *digested(_AUDIT), _SIGNING, _CLOUD, _CRIO, _ETCD_UPGRADE]


def due(host: Host, check: str) -> List[Overwrite]:
    """Return the overwrites that this phase of this build makes on this host."""
    return [each for each in _of_check(check) if host.upgrade.does(each.builds) and _PARTS[each.part](host)]


def probes_of(check: str) -> List[HostProbe]:
    def edits(host: Host) -> Optional[Dict[str, Any]]:
        return {each.name: _request(host, each) for each in due(host, check)} or None

    def drop_ins(host: Host) -> Dict[str, Any]:
        return {"editable": _on(host, [each.drop_in for each in due(host, check) if each.drop_in])}

    remembered = master_read("remembered", lambda host: ["audit_config"])
    of_master = remembered._replace(request=lambda host: remembered.request(host) if _PARTS["master"](host) else None)
    return [HostProbe("site_edits", edits), HostProbe("platform", drop_ins), of_master]


def _on(host: Host, paths: Sequence[str]) -> List[str]:
    return [path.format(prefix=host.upgrade.prefix) for path in paths]


def _request(host: Host, overwrite: Overwrite) -> Dict[str, Any]:
    fields = {name: getattr(overwrite, name) for name in ("form", "only", "stock", "skipped_if", "shown")}
    return dict(fields, paths=_on(host, overwrite.paths), also_in=_on(host, overwrite.also_in))


def losses(host: Host, check: str) -> List[Finding]:
    findings = []
    for overwrite in due(host, check):
        if any(map(host.variables.defines, overwrite.unless)):
            continue
        answer = host.answer("site_edits").get(overwrite.name)
        if answer is None:
            raise not_in_snapshot("what the site has changed in " + _on(host, overwrite.paths)[0])
        if answer and all(CONDITIONS[name](host) for name in overwrite.when):
            lost = [edit for edit in known(answer) if not _is_in_inventory(host, overwrite, edit)]
            findings += [_loss(host, overwrite, lost)] if lost else []
    return findings


def _is_in_inventory(host: Host, overwrite: Overwrite, edit: SiteEdit) -> bool:
    key, _equals, value = edit["label"].partition("=")
    names = overwrite.kept_by.get(key) or overwrite.set_by.get(key) or []
    return value in re.findall(r"""[^\s"',\[\]]+""", host.variables.text(*names))


def _matches(patterns: Sequence[str], edit: SiteEdit) -> bool:
    return any(re.match(pattern, edit["label"]) for pattern in patterns)


def item_of(edit: SiteEdit) -> str:
    """Return the finding's item for an edit.

    In master-config.yaml that is the key alone, as in the check's other findings.
    """
    is_config = edit["path"].endswith("/master-config.yaml")
    return edit["label"].partition("=")[0] if is_config else f"{edit['path']}: {edit['label']}"


def _loss(host: Host, overwrite: Overwrite, lost: List[SiteEdit]) -> Finding:
    labels = [edit["label"] for edit in lost]
    return Finding(
        FAIL if any(_matches(overwrite.vital, edit) for edit in lost) else WARN,
        overwrite.text,
        f"{listed(edit['path'] for edit in lost)}: {listed(labels, most=8)}",
        f'No task fails. "{overwrite.task}" makes the change. {overwrite.harm}',
        _fix(host, overwrite, lost),
        items=list(dict.fromkeys(map(item_of, lost))),
    )


def _fix(host: Host, overwrite: Overwrite, lost: List[SiteEdit]) -> Fix:
    (drop_in,) = _on(host, [overwrite.drop_in])
    copied = [edit for edit in lost if drop_in and _matches(overwrite.copied, edit)]
    steps: List[Step] = [
        KeepLines(
            path, drop_in, [[edit["line"], edit["label"].partition("=")[0]] for edit in copied if edit["path"] == path]
        )
        for path in dict.fromkeys(edit["path"] for edit in copied)
    ]
    settings = [edit["label"].partition("=") for edit in lost]
    variables = [
        SetVariable(overwrite.set_by[key][0], int(value), host.name)
        for key, _equals, value in settings
        if key in overwrite.set_by and value.isdecimal()
    ]
    advice = overwrite.advice.format(drop_in=drop_in)
    if "signing_is_set" in overwrite.when and host.upgrade.does(BUILDS.CLUSTER_SIGNER_HAS_A_SWITCH):
        return Fix(f"Set {_SIGNING}=False, and the upgrade keeps the signer.", [SetVariable(_SIGNING, False)])
    return Fix(advice, [*steps, *variables], if_in_part(len(copied) + len(variables), len(lost)))
