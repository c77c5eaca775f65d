ADDED_REPOSITORIES_START_DISABLED:
  trace:
  - roles/openshift_repos/tasks/main.yaml has item\.enabled \| default\('no'
  edges:
  - starts between 3.7.0-0.123.0 and 3.7.0-0.124.0, by 3b3f160130
  digest: 4ffbbc31

SUBSCRIBES_HOSTS:
  note: An upgrade gives init/repos.yml no hosts. It is the role that enables the target's repository.
  trace:
  - roles/openshift_repos/tasks/main.yaml has rhel_repos\.yml
  edges:
  - starts between 3.9.0-0.9.0 and 3.9.0-0.10.0, by 2fb03f8078
  digest: 5c28f324

INSTALLS_EPEL:
  trace:
  - roles/openshift_repos/tasks/centos_repos.yml has Enable the EPEL repo
  edges:
  - starts between 3.11.217-1 and 3.11.218-1, by e0567bc3b6
  digest: 6845f184
