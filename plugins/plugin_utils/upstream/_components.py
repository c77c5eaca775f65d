# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts after the masters are upgraded, at what runs in pods."""

from ._entry import ANY_MESSAGE, API, Entry, Topic, cannot_be_seen, no_check_yet

TOPIC = Topic(
    "Routers, the registry and other components",
    [
        Entry(
            "A router or the registry that the inventory names has no DeploymentConfig.",
            checks=["cluster.hosted", *API],
            builds="from 3.9",
            messages=[r'deploymentconfigs?\S* "[^"]+" not found'],
            at_task="not found",
            tasks={
                "roles/openshift_hosted/tasks/migrate_default_registry_var.yml": ["migrate docker registry env var"],
                "roles/openshift_hosted/tasks/registry_service_account.yml": [
                    "create registry serviceaccount",
                    "grant the system:registry role to registry serviceaccount",
                ],
                "roles/openshift_hosted/tasks/remove_legacy_env_variables.yml": [
                    "remove legacy environment variables from registry dc"
                ],
                "roles/openshift_hosted/tasks/upgrade_registry.yml": [
                    "Check for default registry",
                    "Update registry image to current version",
                    "Check for registry-console",
                    "Update registry-console image to current version",
                ],
                "roles/openshift_hosted/tasks/upgrade_routers.yml": ["Update router image to current version"],
                "roles/openshift_hosted/tasks/wait_for_pod.yml": [
                    "Determine the latest version of the OpenShift pod deployment"
                ],
            },
        ),
        Entry(
            "A router's or the registry's rollout fails.",
            checks=["cluster.hosted", "images.available"],
            reason=cannot_be_seen("The new pods may fail for reasons of their own."),
            builds="from 3.9.4",
            at_task=ANY_MESSAGE,
            waits=True,
            command=" get replicationcontroller ",
            tasks={"roles/openshift_hosted/tasks/wait_for_pod.yml": ["Poll for OpenShift pod deployment success"]},
            earlier_tasks={
                "roles/openshift_hosted/tasks/router/router.yml": ["Poll for OpenShift router deployment success"],
                "roles/openshift_hosted/tasks/registry/registry.yml": [
                    "Sanity-check that the OpenShift registry rolled out correctly"
                ],
            },
        ),
        Entry(
            "The registry's certificate does not name its service, and a new one cannot be made: its Service, its "
            "route or the CA's key is missing.",
            checks=["cluster.registry_certificate", *API],
            reason=no_check_yet("A registry that the first master cannot reach is treated the same."),
            tasks={
                "playbooks/openshift-hosted/private/redeploy-registry-certificates.yml": [
                    "Update docker-registry environment variables",
                    "Retrieve registry service IP",
                    "Retrieve current registry route",
                    "Generate registry certificate",
                    "Update registry certificates secret",
                    "Redeploy docker registry",
                ],
                "playbooks/openshift-hosted/private/upgrade_poll_and_check_certs.yml": [
                    "shell command to determine if the docker-registry.default.svc is found in the registry certificate"
                ],
            },
        ),
        Entry(
            "No schedulable node matches cluster monitoring's selector.",
            checks=["cluster.component_nodes", *API],
            messages=["No schedulable nodes found matching node selector"],
            tasks={
                "roles/openshift_control_plane/tasks/ensure_nodes_matching_selector.yml": [
                    "Retrieve list of schedulable nodes matching selector",
                    "Ensure that {{ openshift_master_ensure_nodes_service }} has nodes to run on",
                ]
            },
        ),
        Entry(
            "A console's pods do not become ready.",
            checks=["cluster.component_nodes", "cluster.node_ready", "images.components"],
            reason=no_check_yet("The room on their nodes is not measured."),
            messages=["Console install failed", r"https://webconsole\.openshift-web-console\.svc"],
            at_task=ANY_MESSAGE,
            waits=True,
            command=" get deployment (web)?console ",
            tasks={
                "roles/openshift_console/tasks/start.yml": ["Report console errors"],
                "roles/openshift_web_console/tasks/install.yml": ["Report console errors"],
                "roles/openshift_web_console/tasks/start.yml": ["Report console errors"],
            },
            earlier_tasks={
                "roles/openshift_web_console/tasks/install.yml": [
                    "Verify that the web console is running",
                    "Verify that the console is running",
                ]
            },
        ),
        Entry(
            "The service catalog or the template broker does not come up, or the first master cannot find it by name.",
            checks=["host.cluster_dns", "cluster.aggregated_apis", "etcd.health", "images.components"],
            reason=no_check_yet("The pod network is not tried."),
            messages=[
                r"curl .{1,100}https://apiserver\.(kube-service|openshift-template)",
                "Catalog install failed",
                r"apiserver\.(kube-service-catalog|openshift-template-service-broker)\.svc",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            tasks={
                "roles/openshift_service_catalog/tasks/start.yml": ["Report errors"],
                "roles/openshift_service_catalog/tasks/start_api_server.yml": ["wait for api server to be ready"],
                "roles/template_service_broker/tasks/deploy.yml": ["Verify that TSB is running"],
            },
            earlier_tasks={
                "roles/openshift_service_catalog/tasks/start.yml": ["Verify that the catalog api server is running"],
                "roles/openshift_service_catalog/tasks/restart_pods.yml": [
                    "Verify that the apiserver is running",
                    "Verify that the controller-manager is running",
                ],
            },
        ),
        Entry(
            "Cluster monitoring's operator does not come up.",
            checks=["cluster.component_nodes", "images.components"],
            reason=no_check_yet(
                "Only enterprise 3.11's operator image is asked for, and not those that the operator then pulls."
            ),
            messages=[r'"servicemonitors\.monitoring\.coreos\.com" not found'],
            at_task=ANY_MESSAGE,
            waits=True,
            tasks={
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": [
                    "Wait for the ServiceMonitor CRD to be created"
                ]
            },
        ),
        Entry(
            "The SDN does not give a new project its NetNamespace, or cannot make it global.",
            checks=["inventory.network"],
            at_task=ANY_MESSAGE,
            tasks={
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": [
                    "Waiting for netnamespace openshift-monitoring to be ready",
                    "Make openshift-monitoring project network global",
                ],
                "roles/openshift_service_catalog/tasks/install.yml": [
                    "Waiting for netnamespace kube-service-catalog to be ready",
                    "Make kube-service-catalog project network global",
                ],
            },
        ),
        Entry(
            "The API refuses an object of a default component, as in a project that is being deleted.",
            checks=["cluster.projects", "cluster.aggregated_apis", *API],
            reason=cannot_be_seen(
                "An admission plugin, a quota or a field that cannot change may refuse one object, and these "
                "servers have no dry run."
            ),
            messages=["because it is being terminated"],
            at_task="Error from server|is invalid",
            tasks={
                "roles/ansible_service_broker/tasks/install.yml": [
                    "create openshift-ansible-service-broker project",
                    "create ansible-service-broker serviceaccount",
                    "create ansible-service-broker client serviceaccount",
                    "Create asb-auth cluster role",
                    "Create aggregate rule for user authorization",
                    "Create asb-access cluster role",
                    "Bind admin cluster-role to asb serviceaccount",
                    "Bind auth cluster role to asb service account",
                    "Bind asb-access role to asb-client service account",
                    "create asb-client token secret",
                    "Create custom resource definitions for asb",
                    "create asb-etcd service",
                    "create ansible-service-broker service",
                    "create route for ansible-service-broker service",
                    "create persistent volume claim for etcd",
                    "create route for dashboard-redirector service",
                    "Set Ansible Service Broker deployment config",
                    "Create config map for ansible-service-broker",
                    "oc_secret",
                    "Create the Broker resource in the catalog",
                    "Create asb-etcd deployment config",
                ],
                "roles/ansible_service_broker/tasks/update_secrets.yml": [
                    "create asb-client token secret",
                    "oc_secret",
                    "Create etcd-auth secret",
                    "Create broker-etcd-auth secret",
                    "create ansible-service-broker service",
                    "create asb-etcd service",
                ],
                "roles/ansible_service_broker/tasks/upgrade.yml": ["retrieve broker configmap"],
                "roles/metrics_server/tasks/install_metrics_server.yaml": [
                    "Ensure metrics-server namespace is present"
                ],
                "roles/metrics_server/tasks/oc_apply.yaml": [
                    "Applying {{file_name}}",
                    "Determine change status of {{file_content.kind}} {{file_content.metadata.name}}",
                ],
                "roles/metrics_server/tasks/uninstall_metrics_server.yaml": [
                    "remove metrics-server components",
                    "remove metrics-server system components",
                ],
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": [
                    "Add monitoring project",
                    "Label monitoring namespace",
                    "Apply the cluster monitoring operator template",
                    "Apply the cluster monitoring operator ServiceAccount, Roles and Alertmanager config",
                    "Create cluster-monitoring-operator configmap",
                    "Create cluster-monitoring-operator deployment",
                ],
                "roles/openshift_console/tasks/install.yml": [
                    "Ensure openshift-console project exists",
                    "Read the existing console config map",
                    "Apply the console template file",
                ],
                "roles/openshift_manageiq/tasks/main.yaml": [
                    "Add Management Infrastructure project",
                    "Create Admin and Image Inspector Service Account",
                    "Create manageiq cluster role",
                    "Create Hawkular Metrics Admin Cluster Role",
                    "Configure role/user permissions",
                    "Configure 3_2 role/user permissions",
                ],
                "roles/openshift_node_group/tasks/sync.yml": [
                    "Ensure project exists",
                    "Ensure the service account can run privileged",
                    "Remove the image stream tag",
                    "Apply the config",
                ],
                "roles/openshift_sdn/tasks/main.yml": [
                    "Ensure project exists",
                    "Ensure the service account can run privileged",
                    "Remove the image stream tag",
                    "Apply the config",
                ],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": [
                    "Create apiserver-ssl secret",
                    "Create service-catalog-ssl secret",
                    "Create api service",
                ],
                "roles/openshift_service_catalog/tasks/install.yml": [
                    "Set Service Catalog namespace",
                    "oc_obj",
                    "oc_process",
                    "Apply Service Catalog cluster roles",
                    "oc_adm_policy_user",
                    "Set SA cluster-role",
                    "Set Service Catalog API Server daemonset",
                    "Set Service Catalog API Server service",
                    "Set Service Catalog API Server route",
                    "Set Controller Manager deployment",
                    "Set Controller Manager service",
                ],
                "roles/openshift_web_console/tasks/install.yml": [
                    "Ensure openshift-web-console project exists",
                    "Read the existing web console config map",
                    "Apply the app label to pods and replica sets",
                    "Apply the web console template file",
                ],
                "roles/template_service_broker/tasks/deploy.yml": [
                    "oc_project",
                    "Apply template file",
                    "Reconcile with RBAC file",
                    "Register TSB with broker",
                ],
            },
        ),
        Entry(
            "The API refuses an object of an optional component, or its removal.",
            checks=["cluster.optional_projects", *API],
            reason=cannot_be_seen("An admission plugin or a quota may refuse one object."),
            tasks={
                "roles/kube_proxy_and_dns/tasks/main.yml": [
                    "Ensure project exists",
                    "Ensure the service account can run privileged",
                    "Remove the image stream tag",
                    "Apply the config",
                ],
                "roles/kuryr/tasks/master.yaml": [
                    "Ensure project exists",
                    "Apply Kuryr certificates Secret",
                    "Apply ConfigMap manifest",
                    "Apply Controller Deployment manifest",
                    "Apply kuryr-cni DaemonSet manifest",
                    "Apply kuryrnet CRD manifest",
                    "Apply kuryrnetpolicy CRD manifest",
                ],
                "roles/kuryr/tasks/serviceaccount.yaml": [
                    "Create Controller service account",
                    "Create a role for the Kuryr",
                    "Fetch the created Kuryr controller cluster role",
                    "Grant Kuryr the privileged security context constraints",
                    "Assign role to Kuryr service account",
                ],
                "roles/olm/tasks/install.yaml": [
                    "create operator-lifecycle-manager project",
                    "Apply olm-operator-serviceaccount ServiceAccount manifest",
                    "Apply operator-lifecycle-manager ClusterRole manifest",
                    "Apply olm-operator-binding-operator-lifecycle-manager ClusterRoleBinding manifest",
                    "Apply clusterserviceversions.operators.coreos.com CustomResourceDefinition manifest",
                    "Apply catalogsources.operators.coreos.com CustomResourceDefinition manifest",
                    "Apply installplans.operators.coreos.com CustomResourceDefinition manifest",
                    "Apply subscriptions.operators.coreos.com CustomResourceDefinition manifest",
                    "Apply rh-operators ConfigMap manifest",
                    "Apply rh-operators CatalogSource manifest",
                    "Apply certified-operators ConfigMap manifest",
                    "Apply certified-operators CatalogSource manifest",
                    "Apply olm-operator Deployment manifest",
                    "Apply catalog-operator Deployment manifest",
                    "Apply aggregate-olm-edit ClusterRole manifest",
                    "Apply aggregate-olm-view ClusterRole manifest",
                ],
                "roles/olm/tasks/remove.yaml": ["remove operator-lifecycle-manager project"],
                "roles/olm/tasks/remove_components.yaml": [
                    "Remove olm-operator-serviceaccount ServiceAccount manifest",
                    "Remove olm-operator-binding-operator-lifecycle-manager ClusterRoleBinding manifest",
                    "Remove clusterserviceversions.operators.coreos.com CustomResourceDefinition manifest",
                    "Remove catalogsources.operators.coreos.com CustomResourceDefinition manifest",
                    "Remove installplans.operators.coreos.com CustomResourceDefinition manifest",
                    "Remove subscriptions.operators.coreos.com CustomResourceDefinition manifest",
                    "Remove ocs ConfigMap manifest",
                    "Remove ocs CatalogSource manifest",
                    "Remove olm-operator Deployment manifest",
                    "Remove catalog-operator Deployment manifest",
                    "Remove aggregate-olm-edit ClusterRole manifest",
                    "Remove aggregate-olm-view ClusterRole manifest",
                ],
                "roles/openshift_bootstrap_autoapprover/tasks/main.yml": [
                    "Create auto-approver on cluster",
                    "Remove the image stream tag",
                    "Apply the config",
                ],
                "roles/openshift_cluster_monitoring_operator/tasks/remove.yaml": [
                    "Remove openshift-prometheus-operator project",
                    "Remove openshift-monitoring project",
                ],
                "roles/openshift_console/tasks/remove.yml": ["Remove openshift-console project"],
                "roles/openshift_docker_gc/tasks/main.yml": ["Add dockergc as privileged", "Apply dockergc DaemonSet"],
                "roles/openshift_monitor_availability/tasks/install.yaml": [
                    "Ensure openshift-monitor-availability project",
                    "Label namespace",
                    "Ensure Prometheus role exists",
                    "Ensure Prometheus role binding exists",
                ],
                "roles/openshift_monitor_availability/tasks/install_monitor_app_create.yaml": [
                    "Apply the app template"
                ],
                "roles/openshift_monitor_availability/tasks/remove.yaml": ["Remove availability monitoring"],
                "roles/openshift_node_problem_detector/tasks/install.yaml": [
                    "Ensure Node Problem Detector project exists",
                    "create Node Problem Detector service account",
                    "bind node-problem-detector cluster role to the node-problem-detector service account",
                    "Grant privileged SCC from node problem detector service account",
                    "create node problem detector configuration configmap",
                    "create node problem detector daemonset",
                ],
                "roles/openshift_node_problem_detector/tasks/uninstall.yaml": ["Remove Node Problem Detector"],
                "roles/openshift_project_request_template/tasks/main.yml": [
                    "Generate default project template",
                    "Create or update project request template",
                ],
                "roles/openshift_web_console/tasks/remove.yml": ["Remove openshift-web-console project"],
            },
        ),
        Entry(
            "The API refuses an example image stream or template, or a secret for importing them.",
            checks=[*API],
            reason=cannot_be_seen(
                "An admission plugin, a quota or a field that cannot change may refuse one object, and these "
                "servers have no dry run."
            ),
            tasks={
                "roles/openshift_examples/tasks/main.yml": [
                    "Import RHEL streams",
                    "Import Centos Image streams",
                    "Import db templates",
                    "Remove defunct quickstart templates from openshift namespace",
                    "Import quickstart-templates",
                    "Remove old xPaas templates from openshift namespace",
                    "Import xPaas image streams",
                    "Import xPaas templates",
                ],
                "roles/openshift_examples/tasks/modify_imagestreams.yml": [
                    "Get remote imagestream json file",
                    "set_fact",
                    "Import Modified ImageStreams",
                ],
                "roles/openshift_examples/tasks/ppc64le_examples.yml": [
                    "ppc64le Import RHEL streams",
                    "Import ppc64le db templates",
                    "Import ppc64le quickstart-templates",
                    "Import ppc64le xPaas image streams",
                ],
                "roles/openshift_examples/tasks/stream_secrets.yml": [
                    "Create imagestream import secret for oreg_url",
                    "Create imagestream import secrets for any additional registries",
                ],
                "roles/openshift_examples/tasks/x86_64_examples.yml": [
                    "Import RHEL streams",
                    "Import Centos Image streams",
                    "Import db templates",
                    "Remove defunct quickstart templates from openshift namespace",
                    "Import quickstart-templates",
                    "Remove old xPaas templates from openshift namespace",
                    "Import xPaas image streams",
                    "Import xPaas templates",
                ],
                "roles/openshift_hosted_templates/tasks/main.yml": ["Create or update hosted templates"],
            },
        ),
        Entry(
            "The broker's CA has lost its key, or the folder that the inventory names lacks a certificate.",
            checks=["certificates.broker"],
            reason=no_check_yet("The files are looked for, and not parsed."),
            builds="3.9.1 to 3.11.121",
            tasks={
                "roles/ansible_service_broker/tasks/generate_certs.yml": [
                    "Create self signing ca cert",
                    "Create self signed client cert",
                    "Read in certs for etcd",
                ],
            },
        ),
        Entry(
            "The service catalog's or the metrics server's CA cannot be made.",
            reason=cannot_be_seen(
                "Each is made anew, whatever an earlier run left, so only `oc` or the disk can fail."
            ),
            tasks={
                "roles/metrics_server/tasks/generate_certs_and_apiservice.yaml": [
                    "generate ca certificate chain",
                    "generate metrics-server keys",
                ],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": [
                    "Generate signing cert",
                    "Generating server keys",
                    "Generating API Server keys",
                    "slurp",
                ],
            },
        ),
        Entry(
            "The broker's new token secret is read before the controller has filled it.",
            reason=cannot_be_seen("It is a race within the run."),
            tasks={
                "roles/ansible_service_broker/tasks/install.yml": ["set_fact"],
                "roles/ansible_service_broker/tasks/update_secrets.yml": ["set_fact"],
            },
        ),
        Entry(
            "The Ansible service broker's move from etcd to custom resources fails.",
            checks=["cluster.broker_migration"],
            reason=cannot_be_seen("The job may still refuse a record that it finds in etcd."),
            messages=["migration from etcd to CustomResourceDefinitions was not successful"],
            tasks={
                "roles/ansible_service_broker/tasks/upgrade.yml": ["set_fact"],
                "roles/ansible_service_broker/tasks/migrate.yml": [
                    "scale down asb deploymentconfig",
                    "Add required permissions to asb-auth clusterrole",
                    "Create custom resource definitions for asb",
                    "Migrate from etcd to CustomResources",
                    "Update broker configmap to use CRD backend",
                    "Update broker deploymentconfig",
                    "delete etcd service",
                    "delete etcd deploymentconfig",
                    "delete broker etcd secret",
                    "scale up asb deploymentconfig",
                    "Fail out because the ASB etcd to CRD migration was unsuccessful",
                ],
            },
        ),
        Entry(
            "A console's configuration, or the project template, does not take the inventory's values.",
            checks=["inventory.templates"],
            reason=no_check_yet(
                "The edits are not tried on the existing ConfigMaps, and `openshift_console_ca` is not read."
            ),
            tasks={
                "roles/openshift_console/tasks/install.yml": [
                    "set_fact",
                    "Set web console config properties from inventory variables",
                    "Add context selector URL",
                ],
                "roles/openshift_web_console/tasks/install.yml": [
                    "Set web console config properties from inventory variables",
                    "Migrate assetConfig from master-config.yaml",
                    "Add context selector URL",
                ],
                "roles/template_service_broker/tasks/deploy.yml": ["yedit"],
                "roles/openshift_project_request_template/tasks/main.yml": ["Apply template modifications"],
            },
        ),
    ],
)
