# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How the upgrade evaluates the inventory's templates."""

# From the first of these Ansibles to before the second, hostvars templates only the variables that are read.
ANSIBLES_WITH_LAZY_HOSTVARS = ((2, 6), (2, 9, 1))
# No upgrade runs on ansible-core, which has other filters and stricter templates.
FIRST_ANSIBLE_CORE = (2, 10)

# Facts that the upgrade's first plays set, and those that come from running a program of the host's.
SET_BY_THE_UPGRADE = (
    r"(openshift|ansible_local|ansible_ec2_\w+|facter_\w+|ohai_\w+|first_master_client_binary"
    r"|openshift_(is_atomic|is_containerized|service_type|client_binary|version|upgrade_target|upgrade_min))$"
)
# The prefixes of the roles' own variables. They are used only when there is no installer to search.
ROLE_VARIABLES = r"(openshift|os|osm|osn|oreg|etcd|l|r)_"
# The groups that the upgrade makes, and what Ansible defines only while a task runs.
GIVEN_BY_THE_RUN = (
    r"(oo_\w+|g_\w+|item|play_hosts|role_\w+"
    r"|ansible_(ssh_\w+|become\w*|sudo\w*|play\w*|host|port|user|connection|managed|search_path|\w+_mode))$"
)
INSTALLER_MODULES = r"(oc|oo|os|openshift|docker|etcd|glusterfs|rpm|master)_|(yedit|modify_yaml|repoquery|swapoff)$"
INSTALLER_PLUGINS = (
    r"(lib_utils_|oo_|openshift_|translate_idps$|certificates_to_synchronize$|map_(from|to)_pairs$|vars_with_pattern$)"
)
