# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts at etcd's backup, certificates and upgrade."""

from ._entry import ANY_MESSAGE, Entry, Topic, cannot_be_seen, cannot_happen

TOPIC = Topic(
    "etcd",
    [
        Entry(
            "`[etcd]` is empty, or in early builds of 3.7 has neither one host nor three.",
            checks=["etcd.external", "etcd.host_count"],
            builds="3.7, 3.9",
            messages=["Running etcd as an embedded service is no longer supported"],
            tasks={"playbooks/init/evaluate_groups.yml": ["Evaluate groups - Fail if no etcd hosts group is defined"]},
            earlier_tasks={
                "playbooks/common/openshift-cluster/evaluate_groups.yml": [
                    "Evaluate groups - Fail if no etcd hosts group is defined"
                ]
            },
        ),
        Entry(
            "The storage backend is not `etcd3`.",
            checks=["etcd.storage_backend"],
            builds="from 3.7",
            messages=["must be migrated to etcd v3"],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": [
                    "Read master storage backend setting",
                    "fail",
                ]
            },
        ),
        Entry(
            "etcd is unhealthy, or has a member that is gone.",
            checks=["etcd.health", "etcd.members", "etcd.settings", "certificates.expiry", "certificates.readable"],
            reason=cannot_be_seen("A member may fail to come back at its new version."),
            builds="all",
            messages=[
                "cluster (may be|is) (unhealthy|degraded|unavailable)",
                "etcd cluster is unavailable or misconfigured",
                "failed to check the health of member",
                r"[Mm]ember \S{1,100} is (unreachable|unhealthy|not healthy)|is unhealthy: failed to",
                r"dial tcp \S{1,100}:(2379|4001): ",
                "etcdserver: (request timed out|no leader|unhealthy cluster|mvcc: database space exceeded)",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            command=r"\bcluster-health\b",
            tasks={
                "roles/etcd/tasks/upgrade/upgrade_image.yml": [
                    "Verify cluster is healthy pre-upgrade",
                    "Verify cluster is healthy",
                ],
                "roles/etcd/tasks/upgrade/upgrade_rpm.yml": [
                    "Verify cluster is healthy pre-upgrade",
                    "Verify cluster is healthy",
                ],
                "roles/etcd/tasks/verify_cluster_health.yml": ["Verify cluster is healthy"],
            },
        ),
        Entry(
            "The data folder is not where the inventory says, or has no room for the backup.",
            checks=["etcd.backup_space", "etcd.data_folder"],
            builds="all",
            messages=[
                "disk space required for etcd backup",
                r"\bd[uf]: (cannot access )?\W?/var/lib/(etcd|origin/openshift\.local\.etcd)",
            ],
            at_task="No such file|No space left",
            tasks={
                "roles/etcd/tasks/backup/backup.yml": [
                    "Check available disk space for etcd backup",
                    "Check current etcd disk usage",
                    "Abort if insufficient disk space for etcd backup",
                    "Copy etcd v3 data store",
                ]
            },
        ),
        Entry(
            "The data folder has no SELinux label.",
            checks=["etcd.backup_label"],
            builds="3.5 from 3.5.96, from 3.6.137",
            at_task="No such attribute|unlabeled file",
            tasks={
                "roles/etcd/tasks/backup/backup.yml": [
                    "Check selinux label of '{{ etcd_data_dir }}'",
                    "Make sure the '{{ etcd_data_dir }}' has the proper label",
                ]
            },
        ),
        Entry(
            "The backup's etcdctl is missing, too old, or denied the data.",
            checks=["etcd.backup_tool", "etcd.backup_label", "etcd.backup_space", "etcd.data_folder", "etcd.settings"],
            builds="all",
            messages=[
                "etcdctl backup .{0,2000}(crc mismatch|panic:|[Pp]ermission denied|No such file or directory)",
                "walpb: crc mismatch",
                "etcdctl backup .{0,2000}skipped unexpected non snapshot file db",
                r"etcdctl: (command )?not found|etcdctl\W{1,3} executable file not found",
                "No such container: etcd_container",
            ],
            at_task="panic:|[Pp]ermission denied|[Nn]o such file|not found",
            command="etcdctl backup ",
            tasks={"roles/etcd/tasks/backup/backup.yml": ["Generate etcd backup"]},
        ),
        Entry(
            "A member did not finish its backup, or `openshift_etcd_backup=false` does not reach localhost.",
            checks=["etcd.backup_switch"],
            reason=cannot_be_seen("Otherwise it reports an earlier failure of the same run."),
            messages=["did not complete etcd backup"],
            tasks={"playbooks/openshift-etcd/private/upgrade_backup.yml": ["fail"]},
        ),
        Entry(
            "etcd's server.crt is gone, or is no certificate.",
            checks=["certificates.readable"],
            messages=[r"file not found: /etc/etcd/server\.crt"],
            tasks={"playbooks/openshift-etcd/private/upgrade_main.yml": ["slurp", "set_fact"]},
        ),
        Entry(
            "server.crt does not name its host, so that all of etcd's certificates are replaced, and the CA or a "
            "file is missing.",
            checks=["etcd.server_name"],
            builds="3.6 from 3.6.173.0.115, 3.7 from 3.7.45, from 3.9",
            messages=[
                "Missing certificate directories required for etcd",
                "Required files are missing from /etc/etcd",
                r"CA certificate /etc/etcd/\S+ doesn't exist on CA host",
            ],
            tasks={
                "roles/etcd/tasks/certificates/backup_generated_certificates.yml": [
                    "Backup generated etcd certificates"
                ],
                "roles/etcd/tasks/certificates/backup_server_certificates.yml": ["Backup etcd certificates"],
                "roles/etcd/tasks/certificates/deploy_ca.yml": [
                    "file",
                    "command",
                    "template",
                    "assemble",
                    "Touch etcd_ca_db file",
                    "copy",
                    "Create etcd CA certificate",
                ],
                "roles/etcd/tasks/certificates/fetch_client_certificates_from_ca.yml": [
                    "fail",
                    "Ensure generated_certs directory present",
                    "Create the client csr",
                    "Sign and create the client crt",
                    "Create a tarball of the etcd certs",
                    "Retrieve the etcd cert tarballs",
                    "Ensure certificate directory exists",
                    "Unarchive etcd cert tarballs",
                    "file",
                ],
                "roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml": [
                    "Ensure generated_certs directory present",
                    "Create the server csr",
                    "Sign and create the server crt",
                    "Create the peer csr",
                    "Sign and create the peer crt",
                    "file",
                    "Create a tarball of the etcd certs",
                    "Retrieve etcd cert tarball",
                    "Ensure certificate directory exists",
                    "Unarchive cert tarball",
                    "Create a tarball of the etcd ca certs",
                    "Retrieve etcd ca cert tarball",
                    "Ensure ca directory exists",
                    "Validate permissions on certificate files",
                    "Validate permissions on peer certificate files",
                    "Validate permissions on the config dir",
                ],
                "roles/etcd/tasks/certificates/remove_generated_certificates.yml": [
                    "Remove generated etcd certificates"
                ],
                "roles/etcd/tasks/restart.yml": ["stop etcd", "start etcd"],
                "roles/etcd/tasks/verify_ca_certificates.yml": [
                    "Fail during etcd certificate redeploy if CA certificate directory contents missing"
                ],
                "roles/openshift_etcd_facts/tasks/set_etcd_ca_host.yml": ["fail"],
            },
        ),
        Entry(
            "etcd does not start again, as when its new certificates are root's alone.",
            checks=["etcd.server_name", "etcd.health"],
            reason=cannot_be_seen("Whether a new etcd accepts its data and settings shows only when it starts."),
            messages=[r"(Unable to \w+ service|Job for|Failed to (re)?start) etcd"],
            at_task=ANY_MESSAGE,
            tasks={
                "roles/etcd/tasks/restart.yml": ["restart etcd"],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Restart etcd_container", "restart etcd"],
                "roles/etcd/tasks/upgrade/upgrade_rpm.yml": ["Restart etcd", "restart etcd"],
                "roles/etcd/tasks/upgrade_rpm.yml": ["restart etcd"],
            },
        ),
        Entry(
            "The inventory's image for etcd has no tag.",
            checks=["inventory.etcd_image"],
            builds="from 3.11.86",
            messages=["doesn't contain explicit tag"],
            tasks={"roles/etcd/tasks/static.yml": ["Ensure etcd version has a version tag"]},
        ),
        Entry(
            "A containerized etcd's unit file is missing.",
            reason=cannot_happen(
                "The step runs only where a container's version was just read, and the command's last part always "
                "succeeds."
            ),
            tasks={"roles/etcd/tasks/upgrade/upgrade_image.yml": ["Get current image"]},
        ),
    ],
)
