ADDED_REPOSITORIES_START_DISABLED:
  trace:
  - roles/openshift_repos/tasks/main.yaml has item\.enabled \| default\('no'
  edges:
  - starts between 3.7.0-0.123.0 and 3.7.0-0.124.0, by 3b3f160130
  digest: 4ffbbc31

SUBSCRIBES_HOSTS:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has import_playbook: \S*init/main\.yml'
  - playbooks/init/main.yml has repos\.yml
  - playbooks/init/repos.yml has rhel_subscribe
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: 2f29bdef
