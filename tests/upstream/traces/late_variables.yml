TESTS_BROKER_REGISTRY:
  trace:
  - playbooks/**/upgrades/upgrade_components.yml has service.catalog
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  digest: '54697645'

TESTS_DETECTOR_PULL_POLICY:
  trace:
  - playbooks/**/upgrades/upgrade_components.yml has problem.detector
  edges:
  - starts between 3.10.17-1 and 3.10.18-1, by d23a66b400
  digest: f04a43be

TESTS_VERIFY_UPGRADE_VERSION:
  trace:
  - playbooks/**/upgrades/{pre/verify_upgrade_targets,pre,post_control_plane}.yml has verify_upgrade_version
  edges:
  - starts between 3.2.18-1 and 3.2.19-1, by 31707737a5
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 31707737a5
  - starts between 3.3.8-1 and 3.3.9-1, by 31707737a5
  - ends between 3.6.65.0-1 and 3.6.65.1-1, by d1b56169f9
  - starts between 3.6.65.5-stage and 3.6.66-1, which lacks d1b56169f9
  - ends between 3.6.66-1 and 3.6.67-1, by d1b56169f9
  digest: 901b8189

TESTS_ETCD_IMAGE_TAG:
  trace:
  - roles/etcd/tasks/static.yml has Ensure etcd version has a version tag
  edges:
  - starts between 3.11.85-1 and 3.11.86-1, by a197849d19
  digest: c0b7e262
