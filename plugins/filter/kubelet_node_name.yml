---
DOCUMENTATION:
  name: kubelet_node_name
  short_description: The name that a kubelet takes after an upgrade
  version_added: 1.0.0
  author:
    - The ocp_upgrade.checks maintainers (!UNKNOWN)
  description:
    - Works out the name under which a host's kubelet registers once it has been upgraded.
  options:
    _input:
      description:
        - The host's identity. C(hostname), the output of that command, is required.
        - Optional are C(node_name) and C(cloud_provider) from node-config.yaml, C(override) for the variable
          C(openshift_kubelet_name_override), and C(override_file) for the content of
          C(/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE).
      type: dict
      required: true
    target:
      description: The release to reach. By default that of I(installer_version), or else 3.11.
      type: raw
    installer_version:
      description: The build of openshift-ansible. By default the release's last.
      type: raw

EXAMPLES: |
  - name: From 3.10 the kubelet no longer keeps its nodeName
    ansible.builtin.assert:
      that:
        - identity | ocp_upgrade.checks.kubelet_node_name(target='3.9') == 'm001.example.com'
        - identity | ocp_upgrade.checks.kubelet_node_name(target='3.10') == 'm001'
    vars:
      identity: {hostname: m001, node_name: m001.example.com}

RETURN:
  _value:
    description: The name. None with the AWS and OpenStack providers, which name the node themselves.
    type: str
