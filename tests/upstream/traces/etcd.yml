REFUSES_EMPTY_ETCD_GROUP:
  trace:
  - playbooks/**/evaluate_groups.yml has Running etcd as an embedded service is no longer supported
  edges:
  - starts between 3.7.0-0.126.3 and 3.7.0-0.126.4, by 3fc499fe3a
  - ends between 3.10.0-0.35.0 and 3.10.0-0.36.0, by 84896bf23b
  digest: 3ea7d735

EMBEDDED_ETCD_CAN_BE_ALLOWED:
  trace:
  - playbooks/**/evaluate_groups.yml has openshift_master_unsupported_embedded_etcd
  edges:
  - starts between 3.7.0-0.126.3 and 3.7.0-0.126.4, by 3fc499fe3a
  - ends between 3.9.0-0.4.0 and 3.9.0-0.5.0, by ed4d3fb421
  digest: 64e91bd5

CANNOT_RUN_EMBEDDED_ETCD:
  trace:
  - 'playbooks/openshift-master/private/upgrade.yml has name: openshift_control_plane'
  edges:
  - starts between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: 3434b26d

CONTROL_PLANE_REQUIRES_ETCD3:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane.yml has verify_etcd3_backend\.yml
  or:
  - playbooks/**/upgrades/pre/verify_cluster.yml has storage-backend
  edges:
  - starts between 3.7.0-0.127.0 and 3.7.0-0.128.0, by f2669d6411
  digest: f3578e0f

NODE_PHASE_REQUIRES_ETCD3:
  trace:
  - playbooks/**/upgrades/$release/upgrade_nodes.yml has pre/config\.yml
  - playbooks/**/upgrades/pre/verify_cluster.yml has storage-backend
  edges:
  - starts between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  digest: 75c1cb7c

ETCD_BACKUP_CAN_BE_SKIPPED:
  trace:
  - playbooks/**/*.yml has openshift_etcd_backup \| default
  edges:
  - starts between 3.4.37-1 and 3.4.38-1, by 935b771e15
  digest: 9afe41d1

ETCD_BACKUP_NEEDS_TWICE_THE_DATA:
  trace:
  - roles/etcd*/tasks/**/*.yml has disk_usage\.stdout ?\| ?int ?\* ?2
  edges:
  - starts between 3.6.173.0.33-1 and 3.6.173.0.34-1, by 5ee820ee2d
  digest: fd3fa983

BACKS_UP_CONTAINER_WITH_HOSTS_ETCDCTL:
  trace:
  - '{playbooks/**/upgrades/etcd,roles/etcd*/tasks/**}/backup.yml has ^\s*etcdctl backup'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.5.0-1 and 3.5.1-1, by 51ccdc2467
  digest: f4409e3b

BACKUP_KEEPS_AN_INSTALLED_ETCDCTL:
  trace:
  - playbooks/**/upgrades/etcd/backup.yml has pkg_mgr \}\} name=etcd state=present
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.4.34-1 and 3.4.35-1, by b3195a0dc2
  digest: 52ddac99

BACKUP_READS_THE_FOLDERS_LABEL:
  trace:
  - '{playbooks/**/upgrades/etcd,roles/etcd*/tasks/**}/backup.yml has chcon -t svirt'
  edges:
  - starts between 3.5.95-1 and 3.5.96-1, by 58de9fc3db
  - ends between 3.5.199-1 and 3.6.0-1, which lacks 58de9fc3db
  - starts between 3.6.136-1 and 3.6.137-1, by 9a2352c645
  digest: c65931c6

BACKS_UP_IN_CONTAINER_WITHOUT_RELABELLING:
  trace:
  - '{playbooks/**/upgrades/etcd,roles/etcd*/tasks/**}/backup.yml has etcdctl_command \}\} backup'
  - '{playbooks/**/upgrades/etcd,roles/etcd*/tasks/**}/backup.yml lacks chcon'
  edges:
  - starts between 3.5.0-1 and 3.5.1-1, by 51ccdc2467
  - ends between 3.5.95-1 and 3.5.96-1, by 58de9fc3db
  - starts between 3.5.199-1 and 3.6.0-1, which lacks 58de9fc3db
  - ends between 3.6.136-1 and 3.6.137-1, by 9a2352c645
  digest: efd9827e

TAKES_DATA_FOLDER_FROM_INVENTORY:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^etcd_data_dir:'
  - roles/etcd/tasks/**/backup.yml has etcd_data_dir
  edges:
  - starts between 3.7.0-0.131.0 and 3.7.0-0.132.0, by 18306e3401
  digest: d999950f

ETCD_IMAGE_STEPS_COMPARE_PATCH_LEVELS:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has etcd_upgrade_version: '''
  edges:
  - starts between 3.6.68-1 and 3.6.69-1, by 4fcbe72aea
  - ends between 3.6.69-1 and 3.6.78-1, which lacks 4fcbe72aea
  - starts between 3.6.79-1 and 3.6.80-1, by 4fcbe72aea
  digest: b8ca507e

REDEPLOYS_ETCD_CERTIFICATES_WITHOUT_HOSTNAME:
  trace:
  - playbooks/{**/upgrades/{upgrade_control_plane,etcd/main},openshift-etcd/private/upgrade_main}.yml has __etcd_cert_lacks_hostname
  edges:
  - starts between 3.6.173.0.114-1 and 3.6.173.0.115-1, by 9943c617aa
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks 9943c617aa
  - starts between 3.7.44-1 and 3.7.45-1, by 6458ec0465
  digest: 332b691d

REDEPLOYED_ETCD_CERTIFICATES_ARE_ROOTS:
  trace:
  - 'roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml has (?s)\A(?!.*owner: .\{\{ ''etcd'')'
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  - ends between 3.11.74-1 and 3.11.75-1, by 28a214ae44
  digest: 753226f6

REDEPLOY_REQUIRES_ETCD_AUTHORITY:
  trace:
  - playbooks/openshift-etcd/private/redeploy-certificates.yml has verify_ca_certificates
  edges:
  - starts between 3.11.306-1 and 3.11.307-1, by 0eed84d396
  digest: e6bdb3d5

ETCD_IMAGE_STEPS[2.2.5]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?2\.2\.5\b'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by 7dae2f9492
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: c7d86fee

ETCD_IMAGE_STEPS[2.3.7]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?2\.3\.7\b'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by 7dae2f9492
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: cc03293d

ETCD_IMAGE_STEPS[3.0.3]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.0\.3\b'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by 7dae2f9492
  - ends between 3.4.34-1 and 3.4.35-1, by b10aae2ae2
  digest: ecc90ca1

ETCD_IMAGE_STEPS[3.0.14]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.0\.14\b'
  edges:
  - starts between 3.4.34-1 and 3.4.35-1, by b10aae2ae2
  - ends between 3.4.38-1 and 3.4.39-1, by 48d05ea7e6
  digest: b5927072

ETCD_IMAGE_STEPS[3.0.15]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.0\.15\b'
  edges:
  - starts between 3.4.38-1 and 3.4.39-1, by 48d05ea7e6
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: 6c7b7d59

ETCD_IMAGE_STEPS[3.1.3]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.1\.3\b'
  edges:
  - starts between 3.6.68-1 and 3.6.69-1, by 4fcbe72aea
  - ends between 3.6.69-1 and 3.6.78-1, which lacks 4fcbe72aea
  - starts between 3.6.79-1 and 3.6.80-1, by 4fcbe72aea
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: f7d4ee98

ETCD_IMAGE_STEPS[3.2.7]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.2\.7\b'
  edges:
  - starts between 3.6.173.0.78-1 and 3.6.173.0.81-1, by e1d56c4f89
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks e1d56c4f89
  - starts between 3.7.9-1 and 3.7.10-1, by 73ac95e8af
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by f658fbba79
  digest: e4003020

REWRITES_ETCD_CONFIG:
  trace:
  - roles/etcd/tasks/static.yml has etcd\.conf\.j2
  - roles/etcd/tasks/upgrade_static.yml has static\.yml
  edges:
  - starts between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: a8cf9f9c

ETCD_QUOTAS[4294967296]:
  trace:
  - 'roles/etcd*/defaults/main.y*ml has ^etcd_quota_backend_bytes: 4294967296'
  edges:
  - starts between 3.6.173.0.45-1 and 3.6.173.0.47-1, by 4343127a07
  - ends between 3.11.94-1 and 3.11.95-1, by b2412d23af
  digest: c152d212

ETCD_QUOTAS[8589934592]:
  trace:
  - 'roles/etcd*/defaults/main.y*ml has ^etcd_quota_backend_bytes: 8589934592'
  edges:
  - starts between 3.11.94-1 and 3.11.95-1, by b2412d23af
  digest: 424736ee

SETS_QUOTA_AT_EACH_STEP:
  trace:
  - roles/etcd*/tasks/**/upgrade_rpm.yml has ETCD_QUOTA_BACKEND_BYTES|validate_etcd_conf
  edges:
  - starts between 3.6.173.0.45-1 and 3.6.173.0.47-1, by 4343127a07
  digest: 6eb4a83f
