CHECKS_IMAGES:
  trace:
  - playbooks/**/upgrades/pre/*.yml has - docker_image_availability
  edges:
  - starts between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 9dc723cd7e
  digest: 5eb7963f

HEALTH_CHECK_INSTALLS_SKOPEO:
  trace:
  - playbooks/**/upgrades/pre/*.yml has - docker_image_availability
  - roles/openshift_health_checker/**/docker_image_availability.py has dependencies = .*skopeo
  edges:
  - starts between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 9dc723cd7e
  - ends between 3.10.47-1 and 3.10.48-1, by 37cd8d6136
  digest: 7a0083db

IMAGES_FOLLOW_OREG_URL:
  trace:
  - 'roles/openshift_facts/defaults/main.yml has ^(l_os|openshift_facts)_registry_url:'
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 29692bcb64
  digest: 6b251512

READS_ADDITIONAL_REGISTRY_CREDENTIALS:
  trace:
  - roles/**/*.yml has openshift_additional_registry_credentials
  edges:
  - starts between 3.11.0-0.35.0 and 3.11.1-1, by 7468e4869b
  digest: b25983a2

ENTERPRISE_REGISTRIES[registry.redhat.io]:
  trace:
  - roles/openshift_facts/defaults/main.yml has registry\.redhat\.io/openshift3/ose-
  edges:
  - starts between 3.11.0-0.5.0 and 3.11.0-0.6.0, by b867895c4b
  digest: d46e36d8

ENTERPRISE_REGISTRIES[registry.access.redhat.com]:
  trace:
  - roles/openshift_facts/defaults/main.yml lacks registry\.redhat\.io/openshift3/ose-
  edges:
  - starts with 3.2.0-1
  - ends between 3.11.0-0.5.0 and 3.11.0-0.6.0, by b867895c4b
  digest: 00931ed2

ETCD_IMAGE_VERSIONS[3.2.22]:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^r_etcd_\w+_version: .*3\.2\.22'
  edges:
  - starts between 3.10.9-1 and 3.10.10-1, by 0bb30583bf
  - ends between 3.11.161-1 and 3.11.162-1, by 40de9ab0d1
  digest: 44aca20b

ETCD_IMAGE_VERSIONS[3.2.26]:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^r_etcd_\w+_version: .*3\.2\.26'
  edges:
  - starts between 3.11.161-1 and 3.11.162-1, by 40de9ab0d1
  - ends between 3.11.219-1 and 3.11.220-1, by a98e916bc5
  digest: 0adc9117

ETCD_IMAGE_VERSIONS[3.2.28]:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^r_etcd_\w+_version: .*3\.2\.28'
  edges:
  - starts between 3.11.219-1 and 3.11.220-1, by a98e916bc5
  - ends between 3.11.452-1 and 3.11.453-1, by 237d814e28
  digest: fa5fdebd

ETCD_IMAGE_VERSIONS[3.2.32]:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^r_etcd_\w+_version: .*3\.2\.32'
  edges:
  - starts between 3.11.452-1 and 3.11.453-1, by 237d814e28
  digest: b59b9aff

CHECKS_IMAGES_BEFORE_THE_TAG_IS_KNOWN:
  trace:
  - playbooks/**/upgrades/{pre/config,$release/upgrade_control_plane}.yml has (?s)(Health Checks|verify_health_checks).*(init/version|initialize_openshift_version)
  edges:
  - starts between 3.7.0-0.134.0 and 3.7.0-0.135.0, by 602d3ed24a
  - ends between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 29692bcb64
  digest: 57023ffe

CHECKS_CONSOLE_IMAGE:
  trace:
  - playbooks/**/upgrades/pre/*.yml has - docker_image_availability
  - roles/openshift_health_checker/{openshift_checks/docker_image_availability.py,defaults/main.yml} has _registry_console_image|l_cockpit_images
  edges:
  - starts between 3.7.2-1 and 3.7.3-1, by 37812f0da8
  digest: 644dcbaa

CHECKS_SERVICE_IMAGES:
  trace:
  - playbooks/**/upgrades/pre/*.yml has - docker_image_availability
  - roles/openshift_health_checker/openshift_checks/docker_image_availability.py has is_containerized
  edges:
  - starts between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 9dc723cd7e
  - ends between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 29692bcb64
  digest: b836db5e

CHECKS_SERVICE_IMAGES_BY_VARIABLE:
  trace:
  - playbooks/**/upgrades/pre/*.yml has - docker_image_availability
  - roles/openshift_health_checker/openshift_checks/docker_image_availability.py has add_var_or_default_img
  edges:
  - starts between 3.7.26-1 and 3.7.27-1, by 14f6582046
  - ends between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 29692bcb64
  digest: 55e93a01

CHECKS_ETCD_IMAGE_BY_SHORT_VARIABLE:
  trace:
  - roles/openshift_health_checker/openshift_checks/docker_image_availability.py has get_var\("etcd_image"
  edges:
  - starts between 3.9.20-1 and 3.9.21-1, by 1f1eb5ddd5
  - ends between 3.9.40-1 and 3.9.41-1, by cb234b687e
  digest: ac834295

CHECKS_THE_ROLES_IMAGES:
  trace:
  - roles/openshift_health_checker/openshift_checks/docker_image_availability.py has openshift_health_check_required_images
  edges:
  - starts between 3.10.47-1 and 3.10.48-1, by 37cd8d6136
  digest: 8ab9983b

MASTERS_HAVE_OWN_OREG_URL:
  trace:
  - roles/openshift_facts/defaults/main.yml has oreg_url_master
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 29692bcb64
  - ends between 3.11.0-0.6.0 and 3.11.0-0.7.0, by d67f7c540f
  digest: e259eea4

ORIGIN_CONSOLE_FOLLOWS_RELEASE:
  trace:
  - 'roles/cockpit-ui/defaults/main.yml has origin: "openshift3/registry-console"'
  edges:
  - starts between 3.11.217-1 and 3.11.218-1, by b46b119914
  digest: 7f1b080f

ETCD_IMAGE_KEEPS_MIRRORS_PATH:
  trace:
  - roles/lib_utils/filter_plugins/oo_filters.py has oreg_url\.rsplit
  edges:
  - starts between 3.10.50-1 and 3.10.51-1, by 975c17fd7c
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 975c17fd7c
  - starts between 3.11.34-1 and 3.11.35-1, by 212e3158f7
  digest: '68848061'

ETCD_IMAGE_FOLLOWS_SHORT_OREG_URL:
  trace:
  - roles/lib_utils/filter_plugins/oo_filters.py has len\(oreg_parts\) >= 2
  edges:
  - starts between 3.11.99-1 and 3.11.100-1, by 54f6ec4a7b
  digest: 25a4d509

ORIGIN_REGISTRIES[quay.io]:
  trace:
  - 'roles/openshift_facts/defaults/main.yml has origin: "quay\.io"'
  edges:
  - starts between 3.11.339-1 and 3.11.340-1, by e26d5cf612
  digest: 5f05abc2

ORIGIN_REGISTRIES[docker.io]:
  trace:
  - 'roles/openshift_facts/defaults/main.yml lacks origin: "quay\.io"'
  edges:
  - starts with 3.2.0-1
  - ends between 3.11.339-1 and 3.11.340-1, by e26d5cf612
  digest: 15e28b28

ETCD_IMAGE_VERSIONS[3.2.15]:
  trace:
  - 'roles/etcd/defaults/main.yaml has ^r_etcd_\w+_version: .*3\.2\.15'
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  - ends between 3.10.9-1 and 3.10.10-1, by 0bb30583bf
  digest: ca4ea3a4

TESTS_REGISTRY_LOGINS:
  trace:
  - roles/lib_utils/library/docker_creds.py has test_login
  edges:
  - starts between 3.11.0-0.5.0 and 3.11.0-0.6.0, by 27a31a718b
  digest: 1b675d85

CONTROL_PLANE_TESTS_EVERY_NODES_LOGIN:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane*.yml has private/registry_auth
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: c181dfd1

LOGIN_TEST_IMAGES[openshift3/ose:latest]:
  trace:
  - roles/lib_utils/library/docker_creds.py has test_login
  - 'roles/{openshift_facts,container_runtime}/defaults/main.yml has enterprise: [''"]openshift3/ose[''"]'
  edges:
  - starts between 3.11.0-0.10.0 and 3.11.0-0.11.0, by 30a09550d7
  - ends between 3.11.136-1 and 3.11.137-1, by 9f8b174c98
  digest: 5d440fef

LOGIN_TEST_IMAGES[openshift3/ose-pod:latest]:
  trace:
  - 'roles/openshift_facts/defaults/main.yml has enterprise: ''openshift3/ose-pod'''
  edges:
  - starts between 3.11.136-1 and 3.11.137-1, by 9f8b174c98
  - ends between 3.11.141-1 and 3.11.142-1, by c9b32c0b4f
  digest: 4492e01e

LOGIN_TEST_IMAGES[openshift3/ose-pod:{tag}]:
  trace:
  - roles/openshift_facts/defaults/main.yml has 'openshift3/ose-pod:' ~
  edges:
  - starts between 3.11.141-1 and 3.11.142-1, by c9b32c0b4f
  - ends between 3.11.153-2 and 3.11.154-1, by fb484d3636
  digest: ecdc6421

LOGIN_TEST_IMAGES[{pod}]:
  trace:
  - roles/openshift_facts/defaults/main.yml has , 'ose-pod:' ~
  edges:
  - starts between 3.11.153-2 and 3.11.154-1, by fb484d3636
  digest: 787e26f2

ADDITIONAL_LOGINS_SHARE_THE_TEST_IMAGE:
  trace:
  - roles/container_runtime/tasks/registry_auth.yml has item\.test_image \| default\([lo]
  edges:
  - starts between 3.11.136-1 and 3.11.137-1, by 9f8b174c98
  digest: 10cd7b8b

COMPONENT_IMAGES[web-console]:
  trace:
  - roles/openshift_web_console/defaults/main.yml has registry_url.*component.*.web-console.\)
  edges:
  - starts between 3.10.0-0.14.0 and 3.10.0-0.15.0, by 0ba7d01c3b
  digest: ae60ee40

COMPONENT_IMAGES[console]:
  trace:
  - roles/openshift_console/defaults/main.yml has registry_url.*component.*.console.\)
  edges:
  - starts between 3.11.0-0.1.0 and 3.11.0-0.5.0, by a4279261af
  digest: 315aa15b

COMPONENT_IMAGES[service-catalog]:
  trace:
  - roles/openshift_service_catalog/defaults/main.yml has registry_url.*component.*.service-catalog.\)
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by ac44b42eb5
  digest: 3e6585d6

COMPONENT_IMAGES[template-service-broker]:
  trace:
  - roles/template_service_broker/defaults/main.yml has registry_url.*component.*.template-service-broker.\)
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by aefbb27a72
  digest: b24cb6c4

COMPONENT_IMAGES[cluster-monitoring-operator]:
  trace:
  - roles/openshift_cluster_monitoring_operator/defaults/main.yml has registry_url.*component.*.cluster-monitoring-operator.\)
  edges:
  - starts between 3.11.0-0.14.0 and 3.11.0-0.15.0, by ad6391ef18
  digest: a962ed0d

COMPONENT_IMAGES_BY_PREFIX[web-console]:
  trace:
  - 'roles/openshift_web_console/defaults/main.yml has prefix: .registry.access.redhat.com/openshift3/ose-.\s+version: ... openshift_image_tag'
  - playbooks/**/upgrades/post_control_plane.yml has openshift_web_console
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 37bab63caa
  - ends between 3.10.0-0.14.0 and 3.10.0-0.15.0, by 0ba7d01c3b
  digest: 0a9a8a02

COMPONENT_IMAGES_BY_PREFIX[service-catalog]:
  trace:
  - 'roles/openshift_service_catalog/vars/openshift-enterprise.yml has prefix: .registry.access.redhat.com/openshift3/ose-.\s+.*openshift_image_tag'
  - playbooks/**/upgrades/upgrade_components.yml has service.catalog
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  - ends between 3.10.0-0.50.0 and 3.10.0-0.51.0, by ac44b42eb5
  digest: ea928277

COMPONENT_IMAGES_BY_PREFIX[template-service-broker]:
  trace:
  - 'roles/template_service_broker/defaults/main.yml has prefix: .registry.access.redhat.com/openshift3/ose-.\s+version: ... openshift_image_tag'
  - playbooks/**/upgrades/upgrade_components.yml has template_service_broker
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  - ends between 3.10.0-0.50.0 and 3.10.0-0.51.0, by aefbb27a72
  digest: 3f66ab37
