# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What each upgrade is run with: the installer, Ansible, repositories and preparatory playbooks."""

SOURCE_URL = "https://github.com/openshift/openshift-ansible"
TAG = "openshift-ansible-{build}-1"
UPGRADES = "playbooks/byo/openshift-cluster/upgrades/v{0}_{1}"

# The plan names the first of these that a build accepts. Both run the classic bundle; 2.6 suits all builds from 3.9 on.
USUAL_ANSIBLES = ((2, 3, 3), (2, 6, 20))

FAST_DATAPATH = "rhel-7-fast-datapath-rpms"

MOVE_ETCD_PLAYBOOK = "playbooks/byo/openshift-etcd/embedded2external.yml"
MIGRATE_ETCD_PLAYBOOK = "playbooks/byo/openshift-etcd/migrate.yml"
NODE_GROUP_PLAYBOOK = "playbooks/openshift-master/openshift_node_group.yml"
