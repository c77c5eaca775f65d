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

ACTIVATION_KEY_SETS_UP_REPOSITORIES:
  trace:
  - roles/openshift_repos/tasks/main.yaml has rhsub_ak is defined
  edges:
  - starts between 3.10.50-1 and 3.10.51-1, by db979945fc
  digest: 3d523bca

ACTIVATION_KEY_KEEPS_REPOSITORIES:
  trace:
  - roles/openshift_repos/tasks/rhel_repos.yml has rhsub_ak is (undefined|not defined)
  edges:
  - starts between 3.11.153-2 and 3.11.154-1, by 64953a971b
  digest: c9fa89f5

SUBSCRIBED_REPOSITORIES[rhel-7-fast-datapath-rpms]:
  trace:
  - roles/openshift_repos/tasks/rhel_repos.yml has enable="rhel-7-fast-datapath-rpms
  edges:
  - starts between 3.9.0-0.9.0 and 3.9.0-0.10.0, by 2fb03f8078
  - ends between 3.10.27-2 and 3.10.28-1, by 3e5ea6b5ec
  digest: a3121ffc
