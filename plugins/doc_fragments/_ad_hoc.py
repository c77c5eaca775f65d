# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type


class ModuleDocFragment:
    """Private: what the ad-hoc actions have in common."""

    DOCUMENTATION = r"""
options:
  target:
    description:
      - The release to reach, such as C(3.11), C(v3.11) or origin's C(1.5). In YAML, quote C("3.10").
      - By default openshift-ansible's release, or else the release in C(openshift_release), C(openshift_pkg_version) or
        C(openshift_image_tag).
    type: raw
  phase:
    description:
      - The part of the upgrade to check for. By default C(upgrade), which is both phases at once.
    type: str
    choices: [control_plane, nodes, upgrade, scaleup, after_control_plane, after_nodes, health]
  installer_dir:
    description:
      - The folder of the openshift-ansible that will run. By default that of its rpm, if it is installed.
    type: path
  installer_version:
    description:
      - The build of openshift-ansible, such as C(3.5.48). By default it is read from that tree or its rpm.
    type: raw
  ansible_version:
    description:
      - The version of Ansible that will run the upgrade. The task fails if openshift-ansible cannot use it.
      - By default the running Ansible is judged, and an unsuitable one only warns.
    type: raw
  enable_repos:
    description:
      - Judge as if these repositories were enabled. A list or a comma-separated string. Nothing is changed.
    type: raw
  disable_repos:
    description:
      - Judge as if these repositories were disabled. A list or a comma-separated string. Nothing is changed.
    type: raw
  waivers:
    description:
      - A list of findings that must not block, each with C(check), C(reason), and optionally C(hosts),
        C(items), C(expires) and C(approved_by).
    type: raw
  custom_checks:
    description:
      - A list of the site's own rules, written as JMESPath assertions.
    type: raw
  cluster_name:
    description:
      - What the reports call this cluster. By default its API's host name.
    type: raw
  show_site:
    description:
      - Names or globs of the C(preflight_site_*) values that the reports show, such as C(ticket).
      - By default those that are the same on every host.
    type: raw
  report_dir:
    description:
      - A folder in which each host gets a folder of reports. By default none are written.
    type: path
  backup_dir:
    description:
      - The folder on each host where the backup playbook writes. By default /var/lib/ocp-upgrade-backup.
    type: raw
  etcd_backup_path:
    description:
      - The file, folder or glob where the site keeps its backups of etcd, on a member or a master.
    type: raw
  config_backup_path:
    description:
      - The file, folder or glob where each master keeps its backups of /etc/origin.
    type: raw
  backup_max_age_hours:
    description:
      - The age at which a backup is too old. By default 24.
    type: raw
  baseline:
    description:
      - The folder of an earlier run, to compare with.
      - After a phase, the default is the host's last passing run from before the first attempt at that phase.
    type: path
  settle_seconds:
    description:
      - After a phase, the most seconds to wait for pods, services and routes to recover. By default 300.
    type: raw
  strict:
    description:
      - Also fail on a warning that no waiver accepts. By default false.
    type: raw
  timeout:
    description:
      - The seconds that probing one host may take. By default 120, and at least 5.
    type: float
notes:
  - An option that is not given is taken from the variable of the same name with the prefix C(preflight_).
  - The action needs root on the host. It changes nothing, and works the same in check mode.
  - Each host is judged alone, and fails only for what concerns it or the whole cluster. Rules that compare hosts are
    skipped, and the API is read only on masters. To stop an upgrade, import a C(before_) playbook instead.
"""
