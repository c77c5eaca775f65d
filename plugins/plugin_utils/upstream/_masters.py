# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts while the control plane is upgraded."""

from ._entry import ANY_MESSAGE, API, PRODUCT, Entry, Topic, cannot_be_seen, no_check_yet

TOPIC = Topic(
    "Masters",
    [
        Entry(
            "A master has no node service.",
            checks=["topology.master_is_node"],
            builds="3.2 from 3.2.19, 3.3.9 to 3.3.34, 3.4 to 3.4.7; from 3.9 see Nodes",
            messages=[
                r"(Could not find the requested service|Unit|no service or tool found for:) \W{0,3}"
                + PRODUCT
                + r"-node(?!\S* (has|entered|is masked))",
                r"Error when trying to \w+ " + PRODUCT + "-node",
            ],
            earlier_tasks={"playbooks/common/openshift-cluster/upgrades/rpm_upgrade.yml": ["Restart node service"]},
        ),
        Entry(
            "master-config.yaml is missing, or is not valid YAML.",
            checks=[
                "certificates.readable",
                "host.master_paths",
                "host.yaml_tabs",
                "etcd.storage_backend",
                "cluster.master_api",
            ],
            messages=[
                r"file not found: /etc/origin/master/master-config\.yaml",
                r'/master-config\.yaml", line \d',
                r"No such file or directory: u?'/etc/origin/master/master-config\.yaml",
            ],
            at_task="Problem with loading yaml|while (scanning|parsing)",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": [
                    "Read master storage backend setting"
                ],
                "playbooks/init/basic_facts.yml": ["slurp"],
                "roles/openshift_control_plane/tasks/check_existing_config.yml": ["slurp", "set_fact"],
                "roles/openshift_control_plane/tasks/upgrade.yml": ["Find current value for runtime-config"],
                "roles/openshift_web_console/tasks/install.yml": [
                    "Read existing assetConfig in master-config.yaml",
                    "set_fact",
                ],
            },
        ),
        Entry(
            "A configuration file has a tab, which YAML's parser refuses.",
            checks=["host.yaml_tabs"],
            messages=[r"found character '\\?t?\s?' that cannot start any token"],
        ),
        Entry(
            "master-config.yaml names a path that static pods cannot see.",
            checks=["host.master_paths"],
            builds="from 3.10",
            messages=["appears to be a file path located outside of"],
            tasks={
                "roles/openshift_control_plane/tasks/check_existing_config.yml": [
                    "Check for file paths outside of /etc/origin/master in master's config"
                ]
            },
        ),
        Entry(
            "The first master's ca.crt holds several certificates.",
            checks=["certificates.single_authority"],
            builds="3.10 from 3.10.69, from 3.11.144",
            messages=[r"issue with the existing ca\.crt in the cluster"],
            tasks={"playbooks/init/sanity_checks.yml": ["Validate ca.crt from cluster if exists"]},
        ),
        Entry(
            "A master's service is down, and does not start.",
            checks=["host.services", "cluster.master_api"],
            messages=[
                r"Could not find the requested service \W{0,3}(origin|atomic-openshift)-master-(api|controllers)"
            ],
            at_task="Unable to start service|Job for|Could not find the requested service",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": [
                    "Check if the {{ openshift_service_type }}-master-api.service exists",
                    "Ensure Master is running",
                ]
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_control_plane_running.yml": [
                    "Ensure HA Master is running"
                ]
            },
        ),
        Entry(
            "`openshift_master_default_subdomain` is undefined.",
            checks=["fact_cache.default_subdomain"],
            builds="3.3.58 to 3.3.64, 3.4.34 to 3.4.44",
            messages=["openshift_master_default_subdomain' is undefined"],
            tasks={"roles/openshift_master_facts/tasks/main.yml": ["Set master facts"]},
        ),
        Entry(
            "scheduler.json is missing, or is not a policy of version v1.",
            checks=["host.scheduler"],
            builds="from 3.5.9",
            earlier_tasks={
                "roles/openshift_control_plane/tasks/upgrade/upgrade_predicates.yml": [
                    "existing scheduler config does not match previous known defaults"
                ]
            },
            messages=["Unknown scheduler config apiVersion", r"file not found: /etc/origin/master/scheduler\.json"],
            tasks={
                "roles/openshift_master_facts/tasks/main.yml": [
                    "Retrieve current scheduler config",
                    "Set openshift_master_scheduler_current_config",
                    "Test if scheduler config is readable",
                    "Set current scheduler predicates and priorities",
                ],
                "roles/openshift_control_plane/tasks/upgrade/upgrade_predicates.yml": [
                    "set_fact openshift_upgrade_scheduler_predicates 1",
                    "set_fact openshift_upgrade_scheduler_predicates 2",
                ],
                "roles/openshift_control_plane/tasks/upgrade/upgrade_priorities.yml": [
                    "set_fact openshift_upgrade_scheduler_priorities 1",
                    "set_fact openshift_upgrade_scheduler_priorities 2",
                ],
                "roles/openshift_master/tasks/upgrade/upgrade_predicates.yml": [
                    "set_fact openshift_upgrade_scheduler_predicates 1",
                    "set_fact openshift_upgrade_scheduler_predicates 2",
                ],
                "roles/openshift_master/tasks/upgrade/upgrade_priorities.yml": [
                    "set_fact openshift_upgrade_scheduler_priorities 1",
                    "set_fact openshift_upgrade_scheduler_priorities 2",
                ],
            },
        ),
        Entry(
            "The API's sysconfig file has a line that cannot be converted.",
            checks=["host.master_sysconfig"],
            builds="3.10",
            at_task=ANY_MESSAGE,
            tasks={"roles/openshift_control_plane/tasks/upgrade.yml": ["Migrate old master env file to new location"]},
        ),
        Entry(
            "The default SCCs would change.",
            checks=["cluster.default_sccs", *API],
            builds="from 3.10.29",
            messages=["Changes to bootstrapped SCCs"],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/v3_10/upgrade_control_plane.yml": [
                    "Confirm Reconcile Security Context Constraints will not change current SCCs",
                    "fail",
                ],
                "playbooks/common/openshift-cluster/upgrades/v3_11/upgrade_control_plane_part2.yml": [
                    "Confirm Reconcile Security Context Constraints will not change current SCCs",
                    "fail",
                ],
            },
        ),
        Entry(
            "Storage migration meets an object that it cannot write back, or an API that is down.",
            checks=["cluster.storage_migration", "cluster.aggregated_apis", *API],
            reason=cannot_be_seen("The migration has no dry run, so only the known sorts of object are searched for."),
            builds="from 3.6.133",
            messages=[
                "resources failed to migrate",
                "exited without processing all resources(?!.*servicecatalog)",
                r"summary: total=\d+ errors=[1-9]",
                r"error: +\S+/\S+ -n \S+: ",
                "to rerun only failing resources",
            ],
            at_task=ANY_MESSAGE,
            command=" migrate storage ",
            tasks={
                "playbooks/openshift-master/private/upgrade.yml": [
                    "Upgrade all storage",
                    "Migrate legacy HPA scale target refs",
                    "Post master upgrade - Upgrade clusterpolicies storage",
                    "Migrate storage post policy reconciliation",
                ]
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/v3_5/storage_upgrade.yml": ["Upgrade job storage"]
            },
        ),
        Entry(
            "The metrics server's or the service catalog's API is down.",
            checks=["cluster.aggregated_apis", *API],
            builds="3.10 from 3.10.63, from 3.11.2",
            messages=[
                "unable to retrieve the complete list of server APIs",
                r"(servicecatalog|metrics)\.k8s\.io/v1beta1.{0,200}(unable to handle the request|ServiceUnavailable)",
                r'is registered for version "servicecatalog\.k8s\.io',
                r"no matches for .{0,80}servicecatalog\.k8s\.io",
            ],
            at_task=ANY_MESSAGE,
            command=r" --raw /apis/(metrics|servicecatalog)\.k8s\.io",
            tasks={
                "roles/openshift_control_plane/tasks/check_master_api_is_ready.yml": [
                    "Check for apiservices/v1beta1.metrics.k8s.io registration",
                    "Wait for /apis/metrics.k8s.io/v1beta1 when registered",
                    "Check for apiservices/v1beta1.servicecatalog.k8s.io registration",
                    "Wait for /apis/servicecatalog.k8s.io/v1beta1 when registered",
                ]
            },
        ),
        Entry(
            "The API, or one that it aggregates, is out of service.",
            checks=["cluster.aggregated_apis", "cluster.api", "cluster.master_api"],
            messages=[
                r"^(?!.*(\.k8s\.io/v1beta1|list of server APIs)).*server is currently unable to handle the request"
            ],
        ),
        Entry(
            "The masters run under Pacemaker.",
            checks=["fact_cache.pacemaker"],
            builds="to 3.3.29",
            messages=["This upgrade does not support Pacemaker"],
        ),
        Entry(
            "The cluster has PetSets.",
            checks=["cluster.pet_sets"],
            builds="3.5 from 3.5.26",
            messages=["PetSet objects were detected"],
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/v3_5/validator.yml": [
                    "Fail on unsupported resource migration 'PetSets'"
                ]
            },
        ),
        Entry(
            "An SDN object is misnamed, or a user's project has a reserved name.",
            checks=["cluster.valid_objects"],
            builds="3.5.26 to 3.7",
            at_task="[Ii]nvalid|reserved",
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/v3_5/validator.yml": [
                    "Check for invalid namespaces and SDN errors"
                ],
                "playbooks/common/openshift-cluster/upgrades/v3_6/validator.yml": [
                    "Check for invalid namespaces and SDN errors"
                ],
                "playbooks/common/openshift-cluster/upgrades/v3_7/validator.yml": [
                    "Check for invalid namespaces and SDN errors"
                ],
            },
        ),
        Entry(
            "The API does not answer, or the master's kubeconfig is not an administrator's.",
            checks=[*API, "cluster.default_kubeconfig"],
            messages=[
                r"The connection to the server \S+ was refused",
                "Unable to connect to the server",
                r"dial tcp \S+:8443: ",
                "You must be logged in to the server",
                "asked for the client to provide credentials",
                'User "[^"]+" cannot (get|list|create|update|patch|delete)',
                r"admin\.kubeconfig: no such file",
                "Missing or incomplete configuration info",
                "openshift-infra is not a valid namespace",
                r"(error:|:8443/\S{0,200}) x509: certificate signed by unknown authority",
                r"Error from server \(Unauthorized\)|couldn't read version from server",
                "no configuration has been provided",
                r"(Error loading config file|cannot stat) \S{1,100}(admin\.kubeconfig|\.kube/config)",
                r'''server doesn't have a resource type "(nodes?|pods?|dc|configmaps?|namespaces?|secrets?|svc)"''',
            ],
            tasks={
                "playbooks/openshift-master/private/upgrade.yml": [
                    "Reconcile Cluster Roles",
                    "Reconcile Security Context Constraints",
                    "Reconcile Cluster Role Bindings",
                    "Reconcile Jenkins Pipeline Role Bindings",
                    "Retrieve shared-resource-viewer",
                ],
                "roles/openshift_control_plane/tasks/bootstrap.yml": [
                    "create service account kubeconfig with csr rights"
                ],
                "roles/openshift_master/tasks/bootstrap.yml": ["create service account kubeconfig with csr rights"],
                "roles/openshift_cloud_provider/tasks/vsphere-svc.yml": [
                    "Check to see if the vsphere cluster role already exists",
                    "Create vsphere-svc on cluster",
                ],
            },
        ),
        Entry(
            "The master's API or controllers do not come back after their restart.",
            checks=[
                "cluster.master_api",
                *API,
                "host.services",
                "host.master_links",
                "host.identity_providers",
                "certificates.readable",
                "certificates.expiry",
                "etcd.health",
                "images.available",
            ],
            reason=cannot_be_seen(
                "Whether the new release accepts the rest of the configuration shows only when it starts."
            ),
            messages=[
                r"Timeout when waiting for \S+:8?443",
                "curl .{1,300}/healthz/ready",
                r"(Unable to \w+ service|Job for|Failed to (re)?start) " + PRODUCT + "-master",
                "API did not become available",
                "Control plane pods didn't",
                r"conditional check .{0,100}control_plane_(pods|health)\b.{0,900}has no (attribute|element)",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            command="master-restart (api|controllers)| get pod master-(api|controllers|etcd)-",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/v3_9/upgrade_control_plane.yml": [
                    "Restart master controllers to force new leader election mode",
                    "Re-enable master controllers to force new leader election mode",
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": [
                    "restart master api",
                    "restart master controllers",
                    "Verify API Server",
                ],
                "playbooks/openshift-master/private/upgrade.yml": ["Disable master controller", "verify api server"],
                "roles/openshift_cloud_provider/handlers/main.yml": ["restart master", "verify API server"],
                "roles/openshift_control_plane/handlers/main.yml": [
                    "restart master",
                    "verify API server",
                    "verify Local API server",
                ],
                "roles/openshift_control_plane/tasks/restart.yml": ["restart master"],
                "roles/openshift_master/handlers/main.yml": [
                    "restart master api",
                    "restart master controllers",
                    "Verify API Server",
                ],
                "roles/openshift_master/tasks/restart.yml": [
                    "Restart master API",
                    "restart master controllers",
                    "Wait for master API to come back online",
                ],
                "roles/openshift_master/tasks/systemd_units.yml": ["enable master services"],
                "playbooks/openshift-master/private/tasks/restart_hosts.yml": [
                    "Wait for master API to come back online"
                ],
                "roles/openshift_control_plane/tasks/check_master_api_is_ready.yml": [
                    "Wait for APIs to become available",
                    "Collect API logs when API didn't become available",
                    "fail",
                ],
                "roles/openshift_control_plane/tasks/verify_api_server.yml": ["verify API server"],
                "roles/openshift_node/tasks/upgrade/restart.yml": ["Wait for master API to come back online"],
                "roles/openshift_node_group/tasks/sync.yml": ["Verify api server is available"],
            },
            earlier_tasks={
                "playbooks/common/openshift-master/restart_services.yml": [
                    "Restart master",
                    "Restart master controllers",
                ],
                "roles/openshift_master/tasks/main.yml": [
                    "Wait for API to become available",
                    "Start and enable master",
                    "Start and enable master api",
                ],
                "roles/openshift_node/tasks/main.yml": ["Wait for master API to become available before proceeding"],
                "roles/openshift_control_plane/tasks/main.yml": [
                    "Wait for control plane pods to appear",
                    "Wait for all control plane pods to become ready",
                    "Wait for all control plane pods to come up and become ready",
                    "Report control plane errors",
                ],
                "roles/openshift_master/handlers/main.yml": ["restart single master"],
                "playbooks/common/openshift-cluster/upgrades/v3_7/upgrade.yml": [
                    "Start {{ openshift.common.service_type }}-master-controllers"
                ],
            },
        ),
        Entry(
            "A master does not come back from its reboot.",
            reason=cannot_be_seen("Only a reboot shows that a host boots."),
            at_task=ANY_MESSAGE,
            waits=True,
            tasks={"playbooks/openshift-master/private/tasks/restart_hosts.yml": ["Wait for master to restart"]},
        ),
        Entry(
            "The loopback kubeconfig is gone, or the key that goes into it.",
            checks=["certificates.readable"],
            tasks={
                "roles/openshift_control_plane/tasks/set_loopback_context.yml": [
                    "Test local loopback context",
                    "command",
                ]
            },
        ),
        Entry(
            "The service signer or the aggregator's certificates are missing, and cannot be made or copied from the"
            " first master.",
            checks=["certificates.readable"],
            reason=no_check_yet("The aggregator's client files, which other masters copy, are not looked for."),
            tasks={
                "playbooks/openshift-master/private/create_service_signer_cert.yml": [
                    "Create service signer certificate",
                    "Retrieve service signer certificate",
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": [
                    "Creating First Master Aggregator signer certs",
                    "Copy Aggregator Signer certs from first master",
                    "Create first master api-client config for Aggregator",
                    "Copy api-client config from first master",
                ],
                "roles/template_service_broker/tasks/deploy.yml": ["slurp"],
            },
        ),
        Entry(
            "A host did not finish its checks, its update or the reconciling.",
            reason=cannot_be_seen("It reports an earlier failure of the same run."),
            messages=["did not (finish (updating|reconciling)|complete pre-upgrade checks)"],
            tasks={"playbooks/openshift-master/private/upgrade.yml": ["fail"]},
        ),
        Entry(
            "GlusterFS has a pod that is not ready, or a volume that is not healed.",
            checks=["cluster.glusterfs", "cluster.glusterfs_client", *API],
            builds="from 3.9.42",
            messages=[
                r"gluster\W{1,5}volume\W{1,5}heal",
                "bricks near capacity found",
                r"volume \S+ is not ready",
                "Unable to find suitable pod in get pods output",
                "no pod found on node",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            tasks={
                "roles/openshift_storage_glusterfs/tasks/check_cluster_health.yml": [
                    "Check for cluster health of glusterfs",
                    "Check for cluster health of glusterfs (registry)",
                ],
                "roles/openshift_storage_glusterfs/tasks/cluster_health.yml": ["Check for GlusterFS cluster health"],
            },
        ),
        Entry(
            "The host that tests GlusterFS cannot find `oc`.",
            checks=["cluster.glusterfs_client"],
            reason=no_check_yet("The places where later 3.10 builds search for `oc` are not looked at."),
            messages=["in call_or_fail .{1,1000}(Popen|No such file)", "'first_master_client_binary' is undefined"],
            at_task=ANY_MESSAGE,
            tasks={"roles/openshift_storage_glusterfs/tasks/cluster_health.yml": ["Ensure oc client binary was found"]},
        ),
    ],
)
