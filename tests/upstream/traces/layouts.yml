REFUSES_PACEMAKER:
  trace:
  - playbooks/byo/openshift-cluster/upgrades/$release/upgrade.yml has /pre\.yml
  - playbooks/common/openshift-cluster/upgrades/{pre.yml,$release/pre.yml} has does not support Pacemaker
  edges:
  - starts with 3.2.0-1
  - ends between 3.3.29-1 and 3.3.30-1, by d5545fbc68
  - starts between 3.3.149-1 and 3.4.1-1, which lacks d5545fbc68
  - ends between 3.4.2-1 and 3.4.3-1, by d5545fbc68
  digest: 487f80a7

WANTS_ONE_OR_THREE_ETCD_HOSTS:
  trace:
  - playbooks/{init,common/openshift-cluster}/evaluate_groups.yml has g_etcd_hosts .*length not in \[3, ?1\]
  edges:
  - starts between 3.7.0-0.126.3 and 3.7.0-0.126.4, by 3fc499fe3a
  - ends between 3.7.23-1 and 3.7.24-1, by 974685d293
  digest: dc2cb2dc

WANTS_ONE_THREE_OR_FIVE_ETCD_HOSTS:
  trace:
  - playbooks/{init,common/openshift-cluster}/evaluate_groups.yml has g_etcd_hosts .*length not in \[5, ?3, ?1\]
  edges:
  - starts between 3.7.23-1 and 3.7.24-1, by 974685d293
  - ends between 3.7.29-1 and 3.7.31-1, by 95250c3bbe
  digest: ece65640
