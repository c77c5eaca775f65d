Reads.MASTER_HOOKS:
  trace:
  - playbooks/**/*.yml has openshift_master_upgrade_pre_hook
  edges:
  - starts between 3.5.1-1 and 3.5.2-1, by 50ce715a70
  digest: 009f2964

Reads.NODE_HOOKS:
  trace:
  - playbooks/**/*.yml has openshift_node_upgrade_pre_hook
  edges:
  - starts between 3.7.44-1 and 3.7.45-1, by aa0e1bf896
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks aa0e1bf896
  - starts between 3.9.24-1 and 3.9.26-1, by 2802b4a08b
  digest: 8073422d

Reads.PRE_DRAIN_HOOK:
  trace:
  - playbooks/**/*.yml has upgrade_pre_drain_hook
  edges:
  - starts between 3.9.69-1 and 3.9.70-1, by a481e531ce
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks a481e531ce
  - starts between 3.10.90-1 and 3.10.91-1, by 18419d4df0
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 18419d4df0
  - starts between 3.11.60-1 and 3.11.61-1, by dca0864011
  digest: d552eac7

Reads.GITHUB_CA:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has lookup\('file', openshift_master_github_ca_file
  edges:
  - starts between 3.11.42-1 and 3.11.43-1, by 28fc23df54
  digest: 4466905c

Reads.CUSTOM_CA:
  trace:
  - playbooks/init/*.yml has openshift_master_ca_certificate
  edges:
  - starts between 3.10.68-1 and 3.10.69-1, by c7592f647a
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks c7592f647a
  - starts between 3.11.143-1 and 3.11.144-1, by e0499023ea
  digest: '32835684'
