NEEDS_ANSIBLE_2_6_2:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.6\.2'
  edges:
  - starts between 3.11.0-0.17.0 and 3.11.0-0.18.0, by 151ae52c14
  - ends between 3.11.22-1 and 3.11.23-1, by 6a4a39580e
  digest: 1bd5d0e1

NEEDS_ANSIBLE_2_6_5:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.6\.5'
  edges:
  - starts between 3.11.22-1 and 3.11.23-1, by 6a4a39580e
  - ends between 3.11.29-1 and 3.11.30-1, by 7b650ed349
  digest: 015f6a54

NEEDS_ANSIBLE_2_6:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = .*''2\.6'''
  edges:
  - starts between 3.11.90-1 and 3.11.91-1, by f8570074f7
  - ends between 3.11.92-1 and 3.11.93-1, by 708870b1bf
  digest: 7aea5ed1

REFUSES_ANSIBLE_2_8:
  trace:
  - '**/aa_version_requirement.py has ''2\.8'
  edges:
  - starts between 3.9.81-1 and 3.9.82-1, by bb558bc02b
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks bb558bc02b
  - starts between 3.10.148-1 and 3.10.149-1, by 60162e965c
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 60162e965c
  - starts between 3.11.115-1 and 3.11.116-1, by 3c3204335f
  - ends between 3.11.118-1 and 3.11.119-1, by 2c17d4c7ba
  digest: 5bbd4f66

OLDEST_ANSIBLE[2.5.7]:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = .*''2\.5\.7'
  edges:
  - starts between 3.11.29-1 and 3.11.30-1, by 7b650ed349
  - ends between 3.11.90-1 and 3.11.91-1, by f8570074f7
  - starts between 3.11.92-1 and 3.11.93-1, by 708870b1bf
  digest: 99bde50c

OLDEST_ANSIBLE[2.4.3]:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.4\.3'
  edges:
  - starts between 3.9.7-1 and 3.9.8-1, by 86077604a7
  - ends between 3.11.0-0.5.0 and 3.11.0-0.6.0, by f9399e8ef8
  digest: 583e4347

OLDEST_ANSIBLE[2.4.1]:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.4\.1'
  edges:
  - starts between 3.9.0-0.10.0 and 3.9.0-0.11.0, by 099711f564
  - ends between 3.9.7-1 and 3.9.8-1, by 86077604a7
  digest: 09d12c0e

OLDEST_ANSIBLE[2.3.2]:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.3\.2'
  edges:
  - starts between 3.7.25-1 and 3.7.26-1, by 479c074de0
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks 479c074de0
  digest: a7c8f9a7

OLDEST_ANSIBLE[2.3]:
  trace:
  - '**/aa_version_requirement.py has ^REQUIRED_VERSION = ''2\.3(\.0)*'''
  edges:
  - starts between 3.7.0-0.125.0 and 3.7.0-0.125.1, by fcc2def68b
  - ends between 3.7.25-1 and 3.7.26-1, by 479c074de0
  digest: 77edf1e2

OLDEST_ANSIBLE[2.2.2]:
  trace:
  - '{openshift-ansible.spec,**/aa_version_requirement.py} has ^(Requires: +ansible >= |REQUIRED_VERSION = '')2\.2\.2'
  edges:
  - starts between 3.2.55-1 and 3.2.56-1, by 0bc1d48b44
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 0bc1d48b44
  - starts between 3.3.73-1 and 3.3.74-1, by a816c72354
  - ends between 3.3.149-1 and 3.4.1-1, which lacks a816c72354
  - starts between 3.4.80-1 and 3.4.81-1, by de50239a73
  - ends between 3.4.173-1 and 3.5.0-1, which lacks de50239a73
  - starts between 3.5.65-1 and 3.5.66-1, by bd1f91430c
  - ends between 3.5.199-1 and 3.6.0-1, which lacks bd1f91430c
  - starts between 3.6.48-1 and 3.6.49-1, by 89568da2b8
  - ends between 3.7.0-0.125.0 and 3.7.0-0.125.1, by fcc2def68b
  digest: 4e01d80a

OLDEST_ANSIBLE[2.2]:
  trace:
  - 'openshift-ansible.spec has ^Requires: +ansible >= 2\.2(\.[01]|$)'
  edges:
  - starts between 3.2.40-1 and 3.2.41-1, by 048e7f044e
  - ends between 3.2.55-1 and 3.2.56-1, by 0bc1d48b44
  - starts between 3.3.47-1 and 3.3.48-1, by 1f54ebb624
  - ends between 3.3.73-1 and 3.3.74-1, by a816c72354
  - starts between 3.4.18-1 and 3.4.19-1, by f4296e32d1
  - ends between 3.4.80-1 and 3.4.81-1, by de50239a73
  - starts between 3.4.173-1 and 3.5.0-1, which lacks de50239a73
  - ends between 3.5.65-1 and 3.5.66-1, by bd1f91430c
  - starts between 3.5.199-1 and 3.6.0-1, which lacks bd1f91430c
  - ends between 3.6.48-1 and 3.6.49-1, by 89568da2b8
  digest: 81bd8cf7

OLDEST_ANSIBLE[2.1]:
  note: The first builds of 3.2 and 3.3 ask for less, and are held to 2.1 too.
  trace:
  - 'openshift-ansible.spec lacks ^Requires: +ansible >= 2\.[2-9]'
  edges:
  - starts with 3.2.0-1
  - ends between 3.2.40-1 and 3.2.41-1, by 048e7f044e
  - starts between 3.2.65-1 and 3.3.0-1, which lacks 8fc8c7cb6f
  - ends between 3.3.47-1 and 3.3.48-1, by 1f54ebb624
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 1f54ebb624
  - ends between 3.4.18-1 and 3.4.19-1, by f4296e32d1
  digest: 0088a204

ANSIBLE_THAT_DROPPED[2.9]:
  trace:
  - '{roles/{openshift_{node,master,control_plane,version,excluder},etcd}/tasks,playbooks/{init,common}}/**/*.yml has ^[^#\n]*\| *(version_compare|changed|failed|succeeded|success|skipped)\b'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.7-1 and 3.10.8-1, by 14201c1cf4
  digest: 5a21c727

ANSIBLE_THAT_DROPPED[2.14]:
  trace:
  - '{roles,playbooks}/**/*.yml has ^ +warn: (no|[Ff]alse)'
  - '{roles/{openshift_{node,master,control_plane,version,excluder},etcd}/tasks,playbooks/{init,common}}/**/*.yml lacks ^[^#\n]*\| *(version_compare|changed|failed|succeeded|success|skipped)\b'
  edges:
  - starts between 3.10.7-1 and 3.10.8-1, by 14201c1cf4
  digest: a6c0895b
