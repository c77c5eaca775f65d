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
