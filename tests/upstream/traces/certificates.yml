CHECKS_CERTIFICATES:
  trace:
  - playbooks/**/upgrades/init.yml has openshift_certificate_expiry
  edges:
  - starts between 3.11.0-0.9.0 and 3.11.0-0.10.0, by 1c0e23bf1e
  digest: da78978d

READS_LAST_NAMED_CERTIFICATE:
  trace:
  - roles/lib_utils/library/openshift_cert_expiry.py has namedCertificates
  edges:
  - starts between 3.11.73-1 and 3.11.74-1, by a5329bef64
  digest: 3cbe028b

READS_EVERY_NAMED_CERTIFICATE:
  trace:
  - roles/lib_utils/library/openshift_cert_expiry.py has namedCertKey
  edges:
  - starts between 3.11.89-1 and 3.11.90-1, by ae850b031f
  digest: af47fa8b

READS_KUBELET_CERTIFICATE:
  trace:
  - roles/lib_utils/library/openshift_cert_expiry.py has client_certificate_path
  edges:
  - starts between 3.11.175-1 and 3.11.176-1, by 82bb8315e4
  digest: 626af9f2

READS_AGGREGATOR_CERTIFICATES:
  trace:
  - roles/lib_utils/library/openshift_cert_expiry.py has aggregatorProxyClient
  edges:
  - starts between 3.11.219-1 and 3.11.220-1, by 2fd230951d
  digest: 264f3624

FIXES_CERTIFICATE_WINDOW:
  trace:
  - 'playbooks/**/upgrades/init.yml has vars:\n +openshift_certificate_expiry_warning_days: 183'
  edges:
  - starts between 3.11.175-1 and 3.11.176-1, by 506a4373c3
  - ends between 3.11.217-1 and 3.11.218-1, by 04151f73bf
  digest: 4fc0cd48

OFFERS_CERTIFICATE_WINDOW:
  trace:
  - playbooks/**/upgrades/init.yml has openshift_certificate_expiry_fail_on_warn is undefined
  edges:
  - starts between 3.11.217-1 and 3.11.218-1, by b9471f3021
  digest: fb34aef8

EMBEDS_LOOPBACK_CERTIFICATE:
  trace:
  - roles/openshift_{master,control_plane}/tasks/set_loopback_context.yml has openshift-master\.key
  - '{roles/openshift_master/tasks/upgrade,roles/openshift_control_plane/tasks/upgrade,playbooks/**/upgrades/upgrade_control_plane}.yml has set_loopback_context'
  edges:
  - starts between 3.7.68-1 and 3.7.69-1, by 35a77e6b14
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks 35a77e6b14
  - starts between 3.10.123-1 and 3.10.124-1, by 98a19a2aff
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 98a19a2aff
  - starts between 3.11.92-1 and 3.11.93-1, by a3ea0cbf8b
  digest: 092d4898

WIRES_AGGREGATOR:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane.yml has wire_aggregator
  or:
  - playbooks/openshift-master/private/upgrade.yml has wire_aggregator
  edges:
  - starts between 3.7.47-1 and 3.7.48-1, by 0efff5cbba
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks 0efff5cbba
  - starts between 3.9.4-1 and 3.9.5-1, by f9f93f2064
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: 1b536e1e
