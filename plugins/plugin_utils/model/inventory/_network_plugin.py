# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The network plugin as the inventory has it."""

from ...snapshot._variables import Variables

VARIABLE, OF_NODE_GROUPS = "os_sdn_network_plugin_name", "openshift_node_group_network_plugin"
SETTING = "networkConfig.networkPluginName"
MULTITENANT = "redhat/openshift-ovs-multitenant"


def named(variables: Variables) -> str:
    return str(variables.get(VARIABLE, default="redhat/openshift-ovs-subnet"))


def of_node_groups(variables: Variables) -> str:
    return variables.text(OF_NODE_GROUPS) or named(variables)
