---
# Under the name "main", Ansible would validate these on every host before the role's first task, and a rescue would
# forgive that failure. Under the file's name they only document the role, which refuses a bad value and ends the run.
argument_specs:
  main.yml:
    short_description: Check that an OpenShift 3.x upgrade will not fail half-way
    description:
      - Probes the play's hosts, judges the cluster, prints the verdict, and stops the whole run if it is blocked.
      - Changes nothing on any host. Use it in a play on all hosts, without C(serial) and without gathering facts.
    options:
      preflight_target:
        description:
          - The release to reach, such as C(3.11), C(v3.11) or origin's C(1.5). In YAML, quote C("3.10").
          - By default openshift-ansible's release, or else the release in C(openshift_release),
            C(openshift_pkg_version) or C(openshift_image_tag).
        type: raw
      preflight_phase:
        description:
          - The part of the upgrade to check for. By default C(upgrade), which is both phases at once.
        type: str
        choices: [control_plane, nodes, upgrade, scaleup, after_control_plane, after_nodes, health]
      preflight_installer_dir:
        description:
          - The openshift-ansible tree that will run.
          - By default the tree whose playbooks follow in this run, or else that of its rpm, if it is installed.
        type: path
      preflight_installer_version:
        description:
          - The build of openshift-ansible, such as C(3.5.48). By default it is read from that tree or its rpm.
        type: raw
      preflight_ansible_version:
        description:
          - The version of Ansible that will run the upgrade. The run is blocked if openshift-ansible cannot use it.
          - By default the running Ansible is judged. An unsuitable one only warns, unless the same run continues
            with openshift-ansible's playbooks.
        type: raw
      preflight_enable_repos:
        description:
          - Judge as if these repositories were enabled. A list or a comma-separated string. Nothing is changed.
        type: raw
      preflight_disable_repos:
        description:
          - Judge as if these repositories were disabled. A list or a comma-separated string. Nothing is changed.
        type: raw
      preflight_checks:
        description:
          - Ids, groups or globs of the checks to run. A list or a comma-separated string. By default all.
        type: raw
      preflight_waivers:
        description:
          - A list of findings that must not block, each with C(check), C(reason), and optionally C(hosts),
            C(items), C(expires) and C(approved_by).
        type: raw
      preflight_custom_checks:
        description:
          - A list of the site's own rules, written as JMESPath assertions.
        type: raw
      preflight_cluster_name:
        description:
          - What the reports call this cluster. By default its API's host name.
        type: raw
      preflight_show_site:
        description:
          - Names or globs of the C(preflight_site_*) values that the reports show, such as C(ticket).
          - By default those that are the same on every host.
        type: raw
      preflight_report_dir:
        description:
          - The folder for the reports and the snapshot. By default a new one under C(~/.ansible/preflight).
        type: path
      preflight_backup_dir:
        description:
          - The folder on each host where the backup playbook writes. By default /var/lib/ocp-upgrade-backup.
        type: raw
      preflight_backup_fetch_dir:
        description:
          - A folder on the controller that gets a copy from the backup playbook. The checks do not use it.
        type: raw
      preflight_etcd_backup_path:
        description:
          - The file, folder or glob where the site keeps its backups of etcd, on a member or a master.
        type: raw
      preflight_config_backup_path:
        description:
          - The file, folder or glob where each master keeps its backups of /etc/origin.
        type: raw
      preflight_backup_max_age_hours:
        description:
          - The age at which a backup is too old. By default 24.
        type: raw
      preflight_baseline:
        description:
          - The folder of an earlier run, to compare with.
          - After a phase, the default is each host's last passing run from before the first attempt at that phase.
        type: path
      preflight_settle_seconds:
        description:
          - After a phase, the most seconds to wait for pods, services and routes to recover. By default 300.
        type: raw
      preflight_strict:
        description:
          - Also block on a warning that no waiver accepts. By default false.
          - With a baseline, also block on a change since then, on a new waiver, and on a run that checks less.
        type: raw
      preflight_digest_key:
        description:
          - A secret that keys the digests by which a later run tells that a variable has changed.
          - By default a random one, kept in C(~/.ansible/preflight.key).
        type: raw
      preflight_timeout:
        description:
          - The seconds that probing one host may take. By default 120, and at least 5.
        type: float
