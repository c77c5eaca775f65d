# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that succeed, and destroy something."""

from ._entry import Entry, Topic, intended, no_check_yet

TOPIC = Topic(
    "Damage without an abort",
    [
        Entry(
            "A leftover `[new_nodes]` or `[new_masters]` takes the place of `[nodes]` or `[masters]`.",
            checks=["inventory.groups"],
        ),
        Entry("One machine is upgraded under two names at once.", checks=["inventory.distinct_machines"]),
        Entry(
            "The node phase lifts the excluders of a master or a node that it then skips, and leaves them off.",
            checks=["topology.master_in_node_phase", "excluders.put_back"],
        ),
        Entry(
            "A drain leaves pods Pending, or takes away the last pod of the router or the registry.",
            checks=["cluster.room_for_pods", "cluster.hosted_replicas"],
        ),
        Entry(
            "The upgrade cannot be taken back without a backup of etcd and of `/etc/origin`.",
            checks=["etcd.recent_backup", "host.config_backup"],
        ),
        Entry("Enterprise skips a release.", checks=["packages.upgrade_path"]),
        Entry("Hosts with different repositories get different builds.", checks=["packages.same_version"]),
        Entry("An interrupted yum has left a package in two versions.", checks=["packages.transactions"]),
        Entry(
            "A node with `openshift_schedulable=false` stays cordoned, although it takes pods today.",
            checks=["cluster.node_schedulable"],
        ),
        Entry(
            "The htpasswd file is written anew from the inventory, and loses the users that were added by hand.",
            checks=["host.htpasswd"],
            builds="3.10",
            tasks={"roles/openshift_control_plane/tasks/htpass_provider.yml": ["Create the htpasswd file if needed"]},
        ),
        Entry(
            "The identity providers are pointed at other files.",
            checks=["host.identity_providers"],
            builds="3.10",
            tasks={
                "roles/openshift_control_plane/tasks/create_ca_files.yml": [
                    "Create the ldap ca file if needed",
                    "Create the openid ca file if needed",
                    "Create the request header ca file if needed",
                ],
                "roles/openshift_control_plane/tasks/migrate_idproviders.yml": [
                    "modify master id providers",
                    "modify providers which need CA to have set",
                ],
            },
        ),
        Entry(
            "A setting of master-config.yaml is overwritten: the default node selector, the image format, the "
            "registry's name, the signer or the recycler.",
            checks=["host.master_settings"],
            tasks={
                "roles/openshift_control_plane/tasks/bootstrap_settings.yml": ["modify controller args"],
                "roles/openshift_control_plane/tasks/static.yml": ["Enable bootstrapping in the master config"],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Update imagePolicyConfig.internalRegistryHostname",
                    "Update oreg value",
                    "Change default node selector to compute=true",
                    "Update controller-manager to have nfs recycler pod",
                    "Update controller-manager to have hostpath recycler pod",
                ],
                "roles/openshift_master/tasks/bootstrap_settings.yml": ["modify controller args"],
                "roles/openshift_master/tasks/upgrade.yml": [
                    "Update oreg value",
                    "Change default node selector to compute=true",
                ],
            },
        ),
        Entry(
            "Other settings of master-config.yaml are replaced or dropped: pod presets, the aggregator's, "
            "vSphere's, the old network keys and `assetConfig`.",
            reason=no_check_yet(
                "Most are retired or carried over, but a value of the site's could be told from the default."
            ),
            tasks={
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": ["Update master config"],
                "roles/openshift_cloud_provider/tasks/update-vsphere.yml": ["modify controller args"],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Add new network config section to master conf",
                    "Remove use of pod presets from master config",
                    "Remove old network config section in master conf",
                    "Set the runtime-config to exclude pod presets",
                ],
                "roles/openshift_master/tasks/update-vsphere.yml": ["modify controller args"],
                "roles/openshift_web_console/tasks/remove_old_asset_config.yml": [
                    "Remove assetConfig from master-config.yaml"
                ],
            },
        ),
        Entry(
            "scheduler.json is written anew, with only predicates and priorities.",
            checks=["host.scheduler"],
            tasks={
                "roles/openshift_control_plane/tasks/upgrade/upgrade_scheduler.yml": ["Update scheduler config"],
                "roles/openshift_master/tasks/upgrade/upgrade_scheduler.yml": ["Update scheduler config"],
            },
        ),
        Entry(
            "The masters' sysconfig files lose variables.",
            checks=["host.master_environment", "host.master_sysconfig"],
            tasks={
                "roles/openshift_control_plane/tasks/static.yml": ["Remove old files in /etc/sysconfig"],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Migrate old master env file to new location",
                    "mv old master env file to .backup",
                ],
                "roles/openshift_master/tasks/systemd_units.yml": [
                    "Create the master api service env file",
                    "Restore Master API Proxy Config Options",
                    "Restore Master API AWS Options",
                    "Create the master controllers service env file",
                    "Restore Master Controllers Proxy Config Options",
                    "Restore Master Controllers AWS Options",
                ],
            },
        ),
        Entry(
            "A static pod, a unit file or a drop-in is replaced or removed, with any edit that was made to it.",
            reason=no_check_yet("Each could be compared with what the installed release wrote."),
            tasks={
                "roles/openshift_control_plane/tasks/static.yml": ["Update master static pods"],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Copy recyler pod to config directory",
                    "Remove old service information",
                ],
                "roles/openshift_master/tasks/systemd_units.yml": ["Create the ha systemd unit files"],
                "roles/etcd/tasks/static.yml": ["Deploy etcd static pod"],
                "roles/etcd/tasks/upgrade_static.yml": ["Remove old etcd service files"],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Update to latest etcd image"],
                "roles/openshift_node/tasks/config/install-node-deps-docker-service-file.yml": [
                    "Install Node dependencies docker service file"
                ],
                "roles/openshift_node/tasks/config/install-ovs-docker-service-file.yml": [
                    "Install OpenvSwitch docker service file"
                ],
                "roles/openshift_node/tasks/config/install-ovs-service-env-file.yml": [
                    "Create the openvswitch service env file"
                ],
                "roles/openshift_node/tasks/systemd_units.yml": ["Install Node service file"],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Install Node service file",
                    "Remove old service information",
                    "Remove openvswitch service information",
                ],
                "roles/openshift_node/tasks/dnsmasq.yml": ["Copy systemd dnsmasq unit override file"],
                "roles/openshift_node/tasks/upgrade/openvswitch.yml": ["Create ovsdb-server dropin config"],
            },
        ),
        Entry(
            "etcd.conf is written anew from the inventory, without what was tuned by hand.",
            checks=["etcd.settings"],
            reason=no_check_yet("The addresses that the member listens on are not compared."),
            builds="from 3.10",
            tasks={"roles/etcd/tasks/static.yml": ["Write etcd global config file"]},
        ),
        Entry(
            "etcd's quota is set to the inventory's, even if it was raised by hand, when its rpm or container is "
            "updated.",
            checks=["etcd.quota"],
            tasks={
                "roles/etcd/tasks/upgrade/validate_etcd_conf.yml": ["Ensure ETCD_QUOTA_BACKEND_BYTES exists"],
                "roles/etcd/tasks/validate_etcd_conf.yml": ["Ensure ETCD_QUOTA_BACKEND_BYTES exists"],
            },
        ),
        Entry(
            "etcd is made to demand client certificates from its own CA.",
            reason=intended("The release needs these settings, and the installer's clients have such certificates."),
            tasks={
                "roles/etcd/tasks/upgrade/validate_etcd_conf.yml": [
                    "Ensure ETCD_CA_FILE is absent",
                    "Ensure ETCD_PEER_CA_FILE is absent",
                    "Ensure ETCD_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_PEER_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_TRUSTED_CA_FILE exists",
                    "Ensure ETCD_PEER_TRUSTED_CA_FILE exists",
                ],
                "roles/etcd/tasks/validate_etcd_conf.yml": [
                    "Ensure ETCD_CA_FILE is absent",
                    "Ensure ETCD_PEER_CA_FILE is absent",
                    "Ensure ETCD_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_PEER_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_TRUSTED_CA_FILE exists",
                    "Ensure ETCD_PEER_TRUSTED_CA_FILE exists",
                ],
            },
        ),
        Entry(
            "etcd's certificates are all replaced.",
            checks=["etcd.server_name"],
            tasks={
                "roles/etcd/tasks/certificates/deploy_ca.yml": ["template", "assemble"],
                "roles/etcd/tasks/certificates/fetch_client_certificates_from_ca.yml": ["Unarchive etcd cert tarballs"],
                "roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml": ["Unarchive cert tarball"],
                "roles/etcd/tasks/certificates/remove_generated_certificates.yml": [
                    "Remove generated etcd certificates"
                ],
            },
        ),
        Entry(
            "Edited default SCCs are reset.",
            checks=["cluster.default_sccs"],
            tasks={"playbooks/openshift-master/private/upgrade.yml": ["Reconcile Security Context Constraints"]},
        ),
        Entry(
            "Default roles and bindings get back the rights that were taken from them.",
            checks=["cluster.default_roles"],
            tasks={
                "playbooks/openshift-master/private/upgrade.yml": [
                    "Reconcile Cluster Roles",
                    "Reconcile Cluster Role Bindings",
                    "Reconcile Jenkins Pipeline Role Bindings",
                    "Fixup shared-resource-viewer role",
                ]
            },
        ),
        Entry(
            "A node's configuration is replaced by its group's, or loses its own options.",
            checks=["host.node_settings", "host.node_group"],
            reason=no_check_yet(
                "Before 3.10, the edits of `dnsBindAddress` and `dnsRecursiveResolvConf` are not compared."
            ),
            tasks={
                "roles/openshift_node/tasks/config/configure-node-settings.yml": ["Configure Node settings"],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    "Remove non-bootstrap configuration",
                    "Update node-config to prepare for bootstrapping",
                    'Update the sysconfig to group "{{ openshift_node_group_name }}"',
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Update oreg value",
                    "Apply 3.6 dns config changes",
                    "Update node-config for static pods",
                ],
                "roles/openshift_node_group/tasks/create_config.yml": [
                    "create node-config.yaml configmap",
                    "create node-config.yaml and volume-config.yaml configmap",
                ],
            },
        ),
        Entry(
            "The proxy lines of the node's sysconfig file are replaced by the inventory's.",
            checks=["host.node_proxy"],
            reason=no_check_yet(
                "Containerized nodes before 3.9 are not compared, nor a proxy that only the fact file remembers."
            ),
            tasks={
                "roles/openshift_node/tasks/config/configure-proxy-settings.yml": ["Configure Proxy Settings"],
                "roles/openshift_node/tasks/configure-proxy-settings.yml": ["Configure Proxy Settings"],
            },
        ),
        Entry(
            "registries.conf loses the registries that the inventory does not name.",
            checks=["host.registries_conf"],
            tasks={"roles/container_runtime/tasks/update_registries.yml": ["Update registries.conf"]},
        ),
        Entry(
            "Every line of /etc/fstab with the word swap is commented out.",
            checks=["host.fstab"],
            builds="3.6.24 to 3.9",
            tasks={"roles/openshift_node/tasks/upgrade/config_changes.yml": ["Disable swap"]},
        ),
        Entry(
            "Edits to the installer's files for dnsmasq, NetworkManager, journald, CRI-O and tuned are lost.",
            reason=no_check_yet("Each could be compared with what the installed release wrote."),
            tasks={
                "roles/openshift_node/tasks/dnsmasq.yml": [
                    "Install dnsmasq configuration",
                    "Deploy additional dnsmasq.conf",
                ],
                "roles/openshift_node/tasks/dnsmasq/network-manager.yml": [
                    "Install network manager dispatch script",
                    "Add network manager configuration",
                ],
                "roles/openshift_node/tasks/dnsmasq_install.yml": ["Install node-dnsmasq.conf"],
                "roles/openshift_node/tasks/journald.yml": ["Update journald setup"],
                "roles/openshift_node/tasks/upgrade.yml": [
                    "Remove CRI-O default configuration files",
                    "Ensure crictl.yaml runtime-endpoint is updated",
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": ["Update cri-o pause image"],
                "roles/tuned/tasks/main.yml": [
                    "Ensure files are populated from templates",
                    "Make tuned use the recommended tuned profile on restart",
                ],
            },
        ),
        Entry(
            "The drain deletes pods that have no controller, and the contents of `emptyDir` volumes.",
            checks=["cluster.unmanaged_pods", "cluster.local_data"],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Drain Node for Kubelet upgrade"],
                "playbooks/openshift-master/private/upgrade.yml": ["Drain Node for Kubelet upgrade"],
            },
        ),
        Entry(
            "A repository file is rewritten or removed.",
            reason=no_check_yet(
                "The repositories are judged as the upgrade will leave them, but an edit that is lost is not reported."
            ),
            tasks={
                "roles/openshift_repos/tasks/centos_repos.yml": ["Configure correct origin release repository"],
                "roles/openshift_repos/tasks/main.yaml": [
                    "Remove openshift_additional.repo file",
                    "Create any additional repos that are defined",
                ],
            },
        ),
        Entry(
            "With `rhsub_user` set, every subscribed repository but a few is disabled.",
            checks=["packages.subscription"],
            builds="3.9 to 3.11",
        ),
        Entry(
            "The routers, the registry and its console get the stock image, even if the site built its own.",
            checks=["cluster.hosted_images"],
            reason=no_check_yet("The console's image is not looked at, nor an own image under the stock name."),
            tasks={
                "roles/openshift_hosted/tasks/upgrade_registry.yml": [
                    "Update registry image to current version",
                    "Update registry-console image to current version",
                ],
                "roles/openshift_hosted/tasks/upgrade_routers.yml": ["Update router image to current version"],
            },
        ),
        Entry(
            "The registry's certificate is replaced if it does not name the registry's service, even one that the "
            "site bought.",
            checks=["cluster.registry_certificate"],
            tasks={
                "playbooks/openshift-hosted/private/redeploy-registry-certificates.yml": [
                    "Update docker-registry environment variables",
                    "Generate registry certificate",
                    "Update registry certificates secret",
                ]
            },
        ),
        Entry(
            "The example image streams and templates, and a managed project template, are replaced with any edit "
            "that was made to them.",
            reason=no_check_yet(
                "They could be compared with the installed release's. `openshift_install_examples=false` keeps the "
                "examples."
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
                "roles/openshift_examples/tasks/modify_imagestreams.yml": ["Import Modified ImageStreams"],
                "roles/openshift_examples/tasks/ppc64le_examples.yml": [
                    "ppc64le Import RHEL streams",
                    "Import ppc64le db templates",
                    "Import ppc64le quickstart-templates",
                    "Import ppc64le xPaas image streams",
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
                "roles/openshift_project_request_template/tasks/main.yml": [
                    "Create or update project request template"
                ],
            },
        ),
        Entry(
            "A component's objects are applied again from the inventory, and lose what was edited in the cluster.",
            reason=no_check_yet("An edit shows only against the installed release's templates, which are not read."),
            tasks={
                "roles/ansible_service_broker/tasks/install.yml": [
                    "Create asb-auth cluster role",
                    "Create aggregate rule for user authorization",
                    "Create asb-access cluster role",
                    "create asb-client token secret",
                    "Create custom resource definitions for asb",
                    "create asb-etcd service",
                    "create ansible-service-broker service",
                    "create route for ansible-service-broker service",
                    "create route for dashboard-redirector service",
                    "Set Ansible Service Broker deployment config",
                    "Create config map for ansible-service-broker",
                    "oc_secret",
                    "Create the Broker resource in the catalog",
                    "Create asb-etcd deployment config",
                ],
                "roles/ansible_service_broker/tasks/migrate.yml": [
                    "Add required permissions to asb-auth clusterrole",
                    "Create custom resource definitions for asb",
                    "Update broker configmap to use CRD backend",
                    "Update broker deploymentconfig",
                ],
                "roles/ansible_service_broker/tasks/update_secrets.yml": [
                    "create asb-client token secret",
                    "Create etcd-auth secret",
                    "Create broker-etcd-auth secret",
                    "create ansible-service-broker service",
                    "create asb-etcd service",
                ],
                "roles/kube_proxy_and_dns/tasks/main.yml": ["Apply the config"],
                "roles/kuryr/tasks/master.yaml": [
                    "Apply OpenShift node's ImageStreamTag manifest",
                    "Apply Kuryr certificates Secret",
                    "Apply ConfigMap manifest",
                    "Apply Controller Deployment manifest",
                    "Apply kuryr-cni DaemonSet manifest",
                    "Apply kuryrnet CRD manifest",
                    "Apply kuryrnetpolicy CRD manifest",
                ],
                "roles/kuryr/tasks/serviceaccount.yaml": ["Create a role for the Kuryr"],
                "roles/metrics_server/tasks/oc_apply.yaml": ["Applying {{file_name}}"],
                "roles/olm/tasks/install.yaml": [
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
                "roles/openshift_bootstrap_autoapprover/tasks/main.yml": [
                    "Create auto-approver on cluster",
                    "Apply the config",
                ],
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": [
                    "Apply the cluster monitoring operator template",
                    "Apply the cluster monitoring operator ServiceAccount, Roles and Alertmanager config",
                    "Create cluster-monitoring-operator configmap",
                    "Create cluster-monitoring-operator deployment",
                ],
                "roles/openshift_console/tasks/install.yml": ["Apply the console template file"],
                "roles/openshift_docker_gc/tasks/main.yml": ["Apply dockergc DaemonSet"],
                "roles/openshift_manageiq/tasks/main.yaml": [
                    "Create manageiq cluster role",
                    "Create Hawkular Metrics Admin Cluster Role",
                ],
                "roles/openshift_monitor_availability/tasks/install.yaml": [
                    "Ensure Prometheus role exists",
                    "Ensure Prometheus role binding exists",
                ],
                "roles/openshift_monitor_availability/tasks/install_monitor_app_create.yaml": [
                    "Apply the app template"
                ],
                "roles/openshift_node_group/tasks/sync.yml": ["Apply the config"],
                "roles/openshift_node_problem_detector/tasks/install.yaml": [
                    "create node problem detector configuration configmap",
                    "create node problem detector daemonset",
                ],
                "roles/openshift_sdn/tasks/main.yml": ["Apply the config"],
                "roles/openshift_sdn/tasks/update_daemonset.yml": ["Apply DaemonSet manifest"],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": [
                    "Create apiserver-ssl secret",
                    "Create service-catalog-ssl secret",
                    "Create api service",
                ],
                "roles/openshift_service_catalog/tasks/install.yml": [
                    "oc_obj",
                    "oc_process",
                    "Apply Service Catalog cluster roles",
                    "Set Service Catalog API Server daemonset",
                    "Set Service Catalog API Server service",
                    "Set Service Catalog API Server route",
                    "Set Controller Manager deployment",
                    "Set Controller Manager service",
                ],
                "roles/openshift_web_console/tasks/install.yml": ["Apply the web console template file"],
                "roles/template_service_broker/tasks/deploy.yml": [
                    "Apply template file",
                    "Reconcile with RBAC file",
                    "Register TSB with broker",
                ],
            },
        ),
        Entry(
            "A component that the inventory switches off is removed, with its project.",
            reason=intended("The inventory asks for it."),
            tasks={
                "roles/metrics_server/tasks/uninstall_metrics_server.yaml": [
                    "remove metrics-server components",
                    "remove metrics-server system components",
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
                "roles/openshift_cluster_monitoring_operator/tasks/remove.yaml": [
                    "Remove openshift-prometheus-operator project",
                    "Remove openshift-monitoring project",
                ],
                "roles/openshift_console/tasks/remove.yml": ["Remove openshift-console project"],
                "roles/openshift_monitor_availability/tasks/remove.yaml": ["Remove availability monitoring"],
                "roles/openshift_node_problem_detector/tasks/uninstall.yaml": ["Remove Node Problem Detector"],
                "roles/openshift_web_console/tasks/remove.yml": ["Remove openshift-web-console project"],
            },
        ),
        Entry(
            "What the new release has retired is removed or moved.",
            reason=intended("The release replaces it."),
            tasks={
                "roles/ansible_service_broker/tasks/migrate.yml": [
                    "scale down asb deploymentconfig",
                    "Migrate from etcd to CustomResources",
                    "delete etcd service",
                    "delete etcd deploymentconfig",
                    "delete broker etcd secret",
                    "scale up asb deploymentconfig",
                ],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Remove atomic-openshift-master package",
                    "Migrate ca.crt to ca-bundle.crt",
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Uninstall openvswitch",
                    "Remove obsolete docker-sdn-ovs.conf",
                ],
                "roles/openshift_node/tasks/upgrade.yml": [
                    "Uninstall cri-o system container",
                    "Delete cri-o system container image",
                ],
                "roles/openshift_cli/tasks/main.yml": [
                    "Ensure binaries from containerized deployments are cleaned up."
                ],
                "roles/openshift_hosted/tasks/migrate_default_registry_var.yml": ["migrate docker registry env var"],
                "roles/openshift_hosted/tasks/remove_legacy_env_variables.yml": [
                    "remove legacy environment variables from registry dc"
                ],
                "roles/openshift_examples/tasks/main.yml": [
                    "Remove defunct quickstart template files",
                    "Remove old xPaas template files",
                ],
                "roles/openshift_examples/tasks/x86_64_examples.yml": [
                    "Remove defunct quickstart template files",
                    "Remove old xPaas template files",
                ],
                "roles/openshift_web_console/tasks/remove_old_asset_config.yml": [
                    "Remove obsolete web console / service catalog extension file"
                ],
                "roles/openshift_master/tasks/systemd_units.yml": ["Remove the legacy master service if it exists"],
                "roles/openshift_master/tasks/upgrade.yml": ["Migrate ca.crt to ca-bundle.crt"],
            },
        ),
        Entry(
            "The installer's own scripts, certificates, caches, backups, pods and image tags are replaced.",
            reason=intended("They hold nothing of the site's, or are made again at once."),
            tasks={
                "playbooks/openshift-master/private/create_service_signer_cert.yml": [
                    "Deploy service signer certificate"
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": [
                    "Copy Aggregator Signer certs to host",
                    "Copy first master api-client config for Aggregator",
                    "Copy api-client config to host",
                    "Setup extension file for service console UI",
                ],
                "roles/etcd/tasks/auxiliary/drop_etcdctl.yml": ["Configure etcd profile.d aliases"],
                "roles/etcd/tasks/drop_etcdctl.yml": ["Configure etcd profile.d aliases"],
                "roles/openshift_certificate_expiry/tasks/main.yml": [
                    "Generate expiration report HTML",
                    "Generate results JSON file",
                ],
                "roles/openshift_control_plane/tasks/bootstrap.yml": [
                    "put service account kubeconfig into a file on disk for bootstrap"
                ],
                "roles/openshift_control_plane/tasks/static_shim.yml": ["Copy static master scripts"],
                "roles/openshift_control_plane/tasks/upgrade.yml": ["Backup atomic-openshift systemd services"],
                "roles/openshift_examples/tasks/create_example_tar.yml": [
                    "Unarchive the OpenShift examples on the remote"
                ],
                "roles/openshift_examples/tasks/main.yml": [
                    "Unarchive the OpenShift examples on the remote",
                    "Modify registry paths if registry_url is not registry.access.redhat.com",
                ],
                "roles/openshift_examples/tasks/stream_secrets.yml": [
                    "Modify registry paths if registry_url is not registry.redhat.io",
                    "Modify registry paths if registry_url is not registry.redhat.io and using Satellite",
                ],
                "roles/openshift_hosted_templates/tasks/main.yml": [
                    "Unarchive the OpenShift hosted templates on the remote",
                    "Modify registry paths if registry_url is not registry.access.redhat.com",
                ],
                "roles/openshift_master/tasks/bootstrap.yml": [
                    "put service account kubeconfig into a file on disk for bootstrap"
                ],
                "roles/openshift_node/tasks/journald.yml": ["Tag journald managed by Ansible"],
                "roles/openshift_node/tasks/systemd_units.yml": [
                    "Copy node script to the node",
                    "Install cni-cleanup file",
                ],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    "Use the admin.kubeconfig for the kubelet bootstrap identity",
                    "Remove previous bootstrap certificates",
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Backup node config and atomic-openshift service",
                    "Clean up dockershim data",
                    "Clean up IPAM data",
                    "Clean cpu_manager_state module",
                ],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["Place openshift_kubelet_name_override file"],
                "roles/openshift_repos/tasks/centos_repos.yml": ["Configure origin gpg keys"],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": [
                    "Delete old apiserver.crt",
                    "Delete old apiserver.key",
                ],
                "roles/kube_proxy_and_dns/tasks/main.yml": ["Remove the image stream tag"],
                "roles/kuryr/tasks/upgrade.yaml": ["Delete OpenShift Kuryr pods prior to upgrade"],
                "roles/metrics_server/tasks/generate_certs_and_apiservice.yaml": ["generate metrics-server keys"],
                "roles/openshift_bootstrap_autoapprover/tasks/main.yml": ["Remove the image stream tag"],
                "roles/openshift_node/tasks/sdn_delete.yml": ["Delete OpenShift SDN/OVS pods prior to upgrade"],
                "roles/openshift_node/tasks/upgrade.yml": ["Delete OpenShift SDN/OVS pods prior to upgrade"],
                "roles/openshift_node_group/tasks/sync.yml": [
                    "Remove the image stream tag",
                    "Remove existing pods if present",
                ],
                "roles/openshift_sdn/tasks/main.yml": ["Remove the image stream tag"],
            },
        ),
    ],
)
