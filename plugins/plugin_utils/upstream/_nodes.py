# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts while a node is upgraded, and at the node groups."""

from ._entry import ANY_MESSAGE, API, NODE_NAME, PRODUCT, Entry, Topic, cannot_be_seen, no_check_yet

_BY_NAME = {
    "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Mark node unschedulable"],
    "playbooks/openshift-master/private/upgrade.yml": ["Mark node unschedulable"],
    "roles/openshift_manage_node/tasks/config.yml": ["Set node schedulability", "Label nodes"],
    "roles/openshift_manage_node/tasks/set_default_node_role.yml": [
        "Retrieve non-infra, non-master nodes that are not yet labeled compute",
        "label non-master non-infra nodes compute",
        "Label all-in-one master as a compute node",
    ],
    "roles/openshift_service_catalog/tasks/start_api_server.yml": [
        "Label {{ openshift.node.nodename }} for APIServer and controller deployment"
    ],
}

TOPIC = Topic(
    "Nodes",
    [
        Entry(
            "`nodeName` differs from the computed name.",
            checks=["node_name.agree"],
            builds="3.10",
            messages=["nodeName mismatch from node's config"],
            tasks={"playbooks/init/cluster_facts.yml": ["Fail when nodeName is wrong"]},
        ),
        Entry(
            "node-config.yaml or the node's kubeconfig is gone.",
            checks=["certificates.readable", "host.node_settings"],
            messages=[r"file not found: /etc/origin/node/node-config\.yaml"],
            at_task="not found",
            tasks={
                "playbooks/init/cluster_facts.yml": ["Read node config"],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    "Copy existing credentials to bootstrap credentials"
                ],
            },
        ),
        Entry(
            "No Node has the name that the playbooks use, as for a master that is no node.",
            checks=[*NODE_NAME, "node_name.valid", "topology.master_is_node"],
            messages=['nodes? "[^"]+" not found', "error: No nodes found"],
            at_task=r"oc get node \S+( -o json|$)|^$",
            waits=True,
            command=r" get node [^\s-]\S{0,250}$",
            tasks=_BY_NAME,
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": [
                    "Determine if node is currently scheduleable",
                    "Mark unschedulable if host is a node",
                ],
                "roles/openshift_manage_node/tasks/main.yml": ["Wait for Node Registration"],
            },
        ),
        Entry("`openshift_upgrade_nodes_serial` is not a whole number or percentage.", checks=["cluster.batch_size"]),
        Entry(
            "The API does not answer a call about a Node.",
            checks=[*API, "cluster.default_kubeconfig"],
            waits=True,
            tasks=_BY_NAME,
        ),
        Entry(
            "The drain does not end.",
            checks=["cluster.drain", *NODE_NAME, *API, "cluster.default_kubeconfig"],
            reason=cannot_be_seen("A pod may hang as it ends, or find no room elsewhere."),
            messages=[
                "would violate the pod's disruption budget",
                "[Dd]rain did not complete within",
                "pending pods when an error occurred",
                "unable to drain node|error when evicting pod",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            command=r"(adm|manage-node) .{0,200}(\bdrain|--evacuate)\b|adm drain ",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Drain Node for Kubelet upgrade"],
                "playbooks/openshift-master/private/upgrade.yml": ["Drain Node for Kubelet upgrade"],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Evacuate Node for Kubelet upgrade"]
            },
        ),
        Entry(
            "A node group has no ConfigMap, or the API does not answer.",
            checks=["cluster.node_groups", *API],
            builds="3.10; the API also in 3.9 and 3.11",
            messages=[r"Configmap for \S+ must be present"],
            tasks={
                "roles/openshift_node_group/tasks/check_for_config.yml": ["fail"],
                "roles/openshift_node_group/tasks/create_config.yml": ["fetch node configmap"],
                "roles/openshift_node_group/tasks/fetch_config.yml": ["fetch node configmap"],
            },
        ),
        Entry(
            "A node group's edits cannot be applied.",
            checks=["inventory.node_groups", "host.node_group", *API],
            reason=no_check_yet("Keys are held to the template, not to the ConfigMap, and no list's index is tried."),
            tasks={
                "roles/openshift_node_group/tasks/create_config.yml": [
                    "specialize the generated configs for {{ l_openshift_node_group_name }}",
                    "specialize the generated configs for {{ openshift_node_group_name }}",
                    "specialize the volume config for {{ l_openshift_node_group_name }}",
                    "create node-config.yaml configmap",
                    "create node-config.yaml and volume-config.yaml configmap",
                ]
            },
        ),
        Entry(
            "The node does not start, or does not become ready under its name.",
            checks=[
                *NODE_NAME,
                "node_name.valid",
                "node_name.unique",
                "node_name.resolves",
                "topology.master_is_node",
                "host.node_group",
                "host.services",
                "host.dnsmasq",
                "cluster.node_ready",
                "certificates.expiry",
                "certificates.readable",
                "images.available",
            ],
            reason=cannot_be_seen(
                "Whether the new kubelet accepts the rest of its configuration shows only when it starts."
            ),
            messages=[
                r"(Unable to \w+ service|Job for|Failed to (re)?start) " + PRODUCT + "-node",
                "Node failed to start|Node start failed",
                r"conditional check .{0,10}node_output\.(results|stdout).{0,900}has no (attribute|element)",
                "failed to run Kubelet",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            command=r" get node [^\s-]\S{0,250} (-o json -n default|--no-headers)",
            tasks={
                "playbooks/openshift-node/private/registry_auth.yml": ["restart node", "Wait for node to be ready"],
                "roles/openshift_node/handlers/main.yml": ["check status of node service", "restart node"],
                "roles/openshift_node/tasks/upgrade.yml": ["Wait for node to be ready"],
                "roles/openshift_node/tasks/upgrade/restart.yml": [
                    "Check status of node service",
                    "Check if node-config exists",
                    "Restart support services",
                ],
            },
            earlier_tasks={
                "roles/openshift_node_upgrade/tasks/restart.yml": ["Start services"],
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Restart rpm node service"],
                "roles/openshift_node/tasks/upgrade/restart.yml": ["Start node service"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_nodes_running.yml": ["Ensure Node is running"],
                "roles/openshift_node/tasks/main.yml": ["Start and enable node"],
            },
        ),
        Entry(
            "The node asks for no certificate under its name, or its kubelet does not answer the master.",
            checks=[
                *NODE_NAME,
                "node_name.resolves",
                "topology.master_is_node",
                "host.node_group",
                "host.clock",
                "cluster.node_ready",
                *API,
            ],
            reason=no_check_yet("The way from the masters to each kubelet's port is not tried."),
            messages=[
                "Cou[ln]d not find csr for nodes",
                "still not ready after approving server certs",
                "Timed out accepting certificate signing requests",
                "Node approval failed",
            ],
            at_task=ANY_MESSAGE,
            waits=True,
            tasks={
                "roles/openshift_node/tasks/upgrade.yml": ["Approve node certificates when bootstrapping"],
                "roles/openshift_node/tasks/upgrade/restart.yml": ["Approve the node"],
            },
        ),
        Entry(
            "Open vSwitch does not start.",
            reason=cannot_be_seen("Whether the new version accepts its database shows only when it starts."),
            messages=[r"(Unable to \w+ service|Job for|Failed to (re)?start) openvswitch"],
            tasks={
                "roles/openshift_node/handlers/main.yml": ["restart openvswitch"],
                "roles/openshift_node/tasks/upgrade/openvswitch.yml": ["Start openvswitch service"],
            },
        ),
        Entry(
            "The node's network pods cannot be deleted.",
            checks=[*API],
            reason=cannot_be_seen("A pod may hang as it ends."),
            tasks={
                "roles/kuryr/tasks/upgrade.yaml": ["Delete OpenShift Kuryr pods prior to upgrade"],
                "roles/openshift_node/tasks/sdn_delete.yml": ["Delete OpenShift SDN/OVS pods prior to upgrade"],
                "roles/openshift_node/tasks/upgrade.yml": ["Delete OpenShift SDN/OVS pods prior to upgrade"],
            },
        ),
        Entry(
            "A sync pod does not run, as on a Node that is down, or that its kubelet has left for another name.",
            checks=[
                "node_name.agree",
                "cluster.daemon_sets",
                "cluster.node_ready",
                "cluster.nodes_listed",
                "cluster.node_groups",
                "images.available",
            ],
            builds="3.10.42 to 3.10.51, 3.11",
            at_task=ANY_MESSAGE,
            waits=True,
            command=" get daemonset sync ",
            tasks={
                "roles/openshift_node_group/tasks/sync.yml": [
                    "Wait for the sync daemonset to become ready and available",
                    "Wait for sync DS to set annotations on master nodes",
                ]
            },
        ),
        Entry(
            "A Node has no annotation from its sync pod.",
            checks=["cluster.nodes_synced", "cluster.node_ready"],
            builds="from 3.11.4",
            at_task=ANY_MESSAGE,
            waits=True,
            command=" get node --selector= ",
            tasks={
                "roles/openshift_manage_node/tasks/config.yml": ["Wait for sync DS to set annotations on all nodes"]
            },
        ),
        Entry(
            "The SDN's project lacks one of its daemon sets.",
            checks=["cluster.daemon_sets", *API],
            builds="3.10 from 3.10.106, from 3.11.76",
            messages=[r'daemonsets\S* "(sdn|ovs)" not found'],
            at_task="not found",
            tasks={
                "roles/openshift_sdn/tasks/update_daemonset.yml": [
                    "Update DaemonSet updateStrategy",
                    "Apply DaemonSet manifest",
                ]
            },
        ),
        Entry(
            "A new host's name does not resolve to one of its own addresses.",
            checks=["node_name.resolves"],
            builds="a scale-up from 3.7",
            messages=["doesn't resolve to an IP address owned by this host"],
        ),
        Entry(
            "A new host has `openshift_kubelet_name_override`.",
            checks=["node_name.variables"],
            builds="a scale-up from 3.10",
            messages=["openshift_kubelet_name_override Cannot be defined for new hosts"],
        ),
        Entry(
            "A scale-up has no host to add.",
            checks=["topology.new_hosts"],
            builds="from 3.5",
            messages=["Detected no new_(masters|nodes)"],
        ),
        Entry(
            "Scale groups were not provisioned.",
            reason=no_check_yet("`upgrade_scale_groups.yml` is not a phase here."),
            builds="from 3.9",
            messages=["new scale groups were provisioned"],
        ),
    ],
)
