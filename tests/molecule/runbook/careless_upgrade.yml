---
- name: Build the groups, as openshift-ansible does, and miss node2
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Evaluate oo_nodes_to_upgrade
      ansible.builtin.add_host:
        name: node1.example.com
        groups: oo_nodes_to_upgrade
      changed_when: false

- name: End green, with an excluder of node1 left lifted
  hosts: oo_nodes_to_upgrade
  gather_facts: false
  tasks:
    - name: Lift the excluders, update the rpms, and put one excluder back
      ansible.builtin.command: "{{ item }}"
      loop:
        - atomic-openshift-excluder unexclude
        - dnf --assumeyes upgrade atomic-openshift*
        - atomic-openshift-excluder exclude
        - atomic-openshift-docker-excluder unexclude
      changed_when: true

    - name: Report the new version, as the kubelet would
      ansible.builtin.command:
        argv:
          - oc
          - --kubeconfig=/etc/origin/master/admin.kubeconfig
          - patch
          - node/{{ inventory_hostname }}
          - --subresource=status
          - --patch={{ report | to_json }}
      vars:
        report:
          status:
            nodeInfo:
              kubeletVersion: v1.11.0+d4cacc0
      delegate_to: "{{ groups.masters[0] }}"
      changed_when: true
