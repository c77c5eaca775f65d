"""For each check, what the real installer has shown of it, or why the lab cannot show it."""

from tests.conformance import catalogue
from tests.conformance.agreement import ABORTED, DID_HARM

WARNS = "It only warns."
_REASONS = {
    WARNS: """cluster.default_roles cluster.hosted_images cluster.versions excluders.put_back
        host.clock host.cluster_dns host.docker_storage host.master_environment host.master_settings
        host.node_proxy host.registries_conf host.time_service host.tuned host.writable_files node_name.resolves
        packages.subscription packages.transactions topology.target cluster.hosted_replicas
        cluster.local_data cluster.room_for_pods cluster.unmanaged_pods etcd.recent_backup host.config_backup""",
    "It runs after the installer.": """cluster.as_schedulable cluster.ready_again excluders.back_on node_name.as_before
        node_name.no_twin topology.kubelet_restarted topology.none_forgotten topology.others_unchanged
        topology.upgraded""",
    "It guards the window, and the installer does not look.": "cluster.hosted_available cluster.master_api",
    "It is about our own run.": "topology.limit topology.new_hosts topology.report_folder",
    "Such an installer has no playbook to run.": "inventory.installer",
    "The lab has no systemd, so a stand-in would decide.": "host.firewall host.services",
    "The lab's hosts share a kernel, which has no SELinux.": "etcd.backup_label host.kernel host.selinux",
    "The lab has no Fedora.": "host.python",
    "No container runs in the lab.": "cluster.registry_certificate host.master_links images.pulled",
    "The add-ons wait for pods, and are switched off.": """cluster.component_nodes images.components
        inventory.components certificates.broker cluster.broker_migration""",
    "The lab's API has neither OpenShift's validation nor PetSets.": """cluster.pet_sets cluster.storage_migration
        cluster.valid_objects""",
    "No case is recorded for the early builds that have this test.": "etcd.host_count fact_cache.pacemaker",
    "The lab's yum resolves no dependency.": "packages.open_vswitch",
    "The lab's rpm keeps its database in SQLite, not in Berkeley DB.": "packages.rpm_database",
    "The lab's yum is a stand-in, and takes no lock.": "excluders.package_lock",
    "The lab's smallest disk is far larger than its etcd's data.": "etcd.backup_space",
    "Each of the lab's hosts is a machine of its own.": "inventory.distinct_machines",
    "Ansible itself decides it, and a unit test asks Ansible.": "cluster.batch_size",
    "No case is recorded. The source shows which tasks parse the files.": "host.yaml_tabs",
    "Each recording starts without Ansible's fact cache.": "fact_cache.controller",
}
UNSHOWN = {check: reason for reason, checks in _REASONS.items() for check in checks.split()}


def proofs():
    """By check, the first case in which the installer aborted or did harm."""
    found = {}
    for case in catalogue.cases():
        outcome = catalogue.outcome_of(case)
        if case.check and not case.disagrees and outcome and outcome["result"] in (ABORTED, DID_HARM):
            found.setdefault(case.check, (case, outcome))
    return found


def in_words():
    """By check, its cell in the reference."""
    shown = {check: f"{outcome['result']}: `{case.id}`" for check, (case, outcome) in proofs().items()}
    return UNSHOWN | shown
