# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Applies a finished hop's other changes to the snapshot, and removes the answers that cannot be predicted."""

import contextlib
from typing import Any, Dict, List, Mapping, Optional, Set, Union

from ...module_utils.host._types import Failure
from ..basics._finding import Undecided
from ..model._fact_file import is_discarded
from ..model._names import claimed_name, node_of, override
from ..model._upgrade import Host, Upgrade, upgrade_of
from ..model.nodes._proposed_groups import GROUP_NAME
from ..releases._builds import BUILDS
from ..releases._overwrites import OVERWRITES
from ..snapshot._answers import error_of, failed, if_known
from ._editing import Answers, Snapshot, change, usable, with_hosts, with_reads, without
from ._inventory import Edit, edited, labels_by_group

NodeNames = Union[List[str], Failure]

_DEFAULT_SELECTOR = "projectConfig.defaultNodeSelector"
_SCHEDULABLE = "openshift_schedulable"
_ROLE = "node-role.kubernetes.io/{}=true"


def with_leftovers(cluster: Snapshot, gate: Upgrade) -> Snapshot:
    """Return the snapshot after the hop. ``gate`` is the upgrade that the hop's first gate judges."""
    changed = {}
    for host in [host for host in gate.hosts("masters", "nodes", "etcd") if host.probed]:
        answers = changed[host.name] = dict(cluster["hosts"][host.name])
        _rewrite_fact_file(answers, host)
        if usable(answers.get("site_edits")):
            answers["site_edits"] = _surviving(answers["site_edits"], gate)
        if gate.upgrades_control_plane and usable(answers.get("master_config")):
            answers["master_config"] = _master_config(answers["master_config"], gate)
        if gate.does(BUILDS.GIVES_NODES_THEIR_GROUP) and host.is_in("nodes"):
            _bootstrap(answers, host)
    cluster = with_hosts(cluster, changed)
    if gate.does(BUILDS.REFUSES_UNSCHEDULABLE_MASTER):  # The hop begins only if every master is schedulable.
        cluster = edited(cluster, [Edit(_SCHEDULABLE, None, tuple(gate.members("masters")), "")])
    return _api_afterwards(cluster, upgrade_of(dict(gate.snapshot, inventory=cluster["inventory"])))


def _rewrite_fact_file(answers: Answers, host: Host) -> None:
    facts = if_known(lambda: host.answer("fact_file"))
    if facts and (facts["form"] in ("absent", "empty") or is_discarded(facts, host.upgrade.does)):
        answers.pop("fact_file", None)


def _surviving(edits: Mapping[str, Any], gate: Upgrade) -> Dict[str, Any]:
    """Return the edits that are not lost yet.

    A later hop may overwrite the same file, but an edit is lost only once.
    """
    known = {name: each for name, each in edits.items() if not failed(each)}
    lost = {str(edit) for each in OVERWRITES if gate.does(each.builds) for edit in known.get(each.name, [])}
    return {**edits, **{name: [edit for edit in each if str(edit) not in lost] for name, each in known.items()}}


def _master_config(config: Mapping[str, Any], gate: Upgrade) -> Dict[str, Any]:
    config = dict(config)
    if gate.does(BUILDS.MASTERS_ARE_STATIC_PODS):
        config.update(old_environment=None, variables=None)
    elif gate.does(BUILDS.REWRITES_MASTER_SYSCONFIG):
        config = dict(without(config, "variables"), old_environment=None)
    if gate.does(BUILDS.REMOVES_ASSET_CONFIG) and config["paths"]:
        config["paths"] = [path for path in config["paths"] if not path["setting"].startswith("assetConfig.")]
    if usable(config.get("settings")):
        settings = config["settings"] = dict(config["settings"])
        if gate.does(BUILDS.SETS_DEFAULT_NODE_SELECTOR) and _DEFAULT_SELECTOR in settings:
            with contextlib.suppress(Undecided):
                usual = settings[_DEFAULT_SELECTOR] or _ROLE.format("compute")
                settings[_DEFAULT_SELECTOR] = str(gate.variables.get("osm_default_node_selector", default=usual))
    return config


def _bootstrap(answers: Answers, host: Host) -> None:
    """Convert a node as 3.10 does: its group replaces its configuration, and its kubelet gets new certificates."""
    answers.pop("node_config", None)
    if usable(answers.get("certificates")):
        own = [path for path in answers["certificates"] if "/node/" in path and not path.endswith("ca.crt")]
        answers["certificates"] = without(answers["certificates"], *own)
    with contextlib.suppress(Undecided):
        identity = host.answer("node_identity")
        config = identity["config"] and dict(identity["config"], node_name=None, hostname_override=None)
        written = override(host) if host.upgrade.does(BUILDS.WRITES_OVERRIDE_FILE) else None
        fields = {"certificate_name": claimed_name(host), "override_file": written or identity["override_file"]}
        change(answers, "node_identity", bootstrapped=True, config=config, **fields)


def _api_afterwards(cluster: Snapshot, gate: Upgrade) -> Snapshot:
    if gate.api_nodes is None:
        return cluster
    reads = cluster["cluster"]["api"]["api"]
    # A read that today's API does not serve says nothing of a later release's.
    dropped = [name for name, answer in reads.items() if error_of(answer)]
    if gate.upgrades_control_plane:
        dropped += ["changed_sccs", "changed_cluster_roles", "daemon_sets"]
        dropped += [] if gate.does(BUILDS.STARTS_FROM_RBAC) else ["cluster_role_bindings"]
    dropped += ["node_groups"] * gate.does(BUILDS.GIVES_NODES_THEIR_GROUP)
    hosts = _hosts_by_node(gate)
    changed: Dict[str, Any] = {"nodes": [_node(node, hosts.get(node["name"])) for node in reads["nodes"]]}
    selectors = if_known(lambda: gate.api("nodes_by_selector"))
    has_groups = all(host.variables.defines(GROUP_NAME) for host in gate.hosts("nodes"))
    if gate.does(BUILDS.GIVES_NODES_THEIR_GROUP) and not has_groups:
        dropped.append("nodes_by_selector")  # The labels depend on node groups that the site has not chosen yet.
    elif selectors:
        labels = {name: _labels_given(host) for name, host in hosts.items()}
        changed["nodes_by_selector"] = {each: _matching(each, names, labels) for each, names in selectors.items()}
    return with_reads(cluster, *dropped, **changed)


def _hosts_by_node(gate: Upgrade) -> Dict[str, Host]:
    hosts = {}
    for host in gate.hosts("nodes"):
        try:
            node = node_of(host)
            hosts[node["name"] if node else ""] = host
        except Undecided:
            hosts[host.name.lower()] = host
    return hosts


def _node(node: Mapping[str, Any], host: Optional[Host]) -> Mapping[str, Any]:
    with contextlib.suppress(Undecided):
        if host and host.upgrade.does(BUILDS.UNCORDONS_EVERY_NODE):
            return dict(node, unschedulable=not host.variables.flag(_SCHEDULABLE, default=True))
    return node


def _labels_given(host: Host) -> Set[str]:
    upgrade, labels = host.upgrade, set()
    if upgrade.does(BUILDS.LABELS_MASTER_NODES) and host.is_in("masters"):
        labels.add(_ROLE.format("master"))
    with contextlib.suppress(Undecided):
        if upgrade.does(BUILDS.GIVES_NODES_THEIR_GROUP):
            labels.update(labels_by_group(upgrade).get(host.variables.text(GROUP_NAME), ()))
    return labels


def _matching(selector: str, today: NodeNames, labels: Mapping[str, Set[str]]) -> NodeNames:
    if failed(today):
        return today
    return sorted({*today, *(name for name in labels if labels[name].issuperset(selector.split(",")))})
