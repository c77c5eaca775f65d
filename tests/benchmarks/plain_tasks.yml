---
- name: Only the excluder, fact file and node name checks, with stock modules
  hosts: all
  tasks:
    - name: List the installed packages
      ansible.builtin.package_facts:
        manager: rpm

    - name: Look for the docker excluder
      ansible.builtin.command: dnf -q --refresh --disableexcludes=main repoquery 'atomic-openshift-docker-excluder-3.10*'
      register: docker_excluder
      changed_when: false

    - name: Look for the openshift excluder
      ansible.builtin.command: dnf -q --disableexcludes=main repoquery 'atomic-openshift-excluder-3.10*'
      register: openshift_excluder
      changed_when: false

    - name: Look at the fact file
      ansible.builtin.stat:
        path: /etc/ansible/facts.d/openshift.fact
      register: fact_file

    - name: Read the fact file
      ansible.builtin.slurp:
        src: /etc/ansible/facts.d/openshift.fact
      register: facts

    - name: Read the node's configuration
      ansible.builtin.slurp:
        src: /etc/origin/node/node-config.yaml
      register: node_config

    - name: List the Nodes
      ansible.builtin.command: oc get nodes --output name
      register: registered
      changed_when: false
      run_once: true
      delegate_to: "{{ groups.masters[0] }}"

    - name: Judge the excluders and the fact file
      ansible.builtin.assert:
        that:
          - docker_excluder.stdout != '' and openshift_excluder.stdout != ''
          - not fact_file.stat.executable and (facts.content | b64decode | from_json) is mapping

    - name: Judge the name
      ansible.builtin.assert:
        that:
          - (node_config.content | b64decode | from_yaml).nodeName == ansible_nodename
          - ('node/' ~ ansible_nodename) in registered.stdout_lines
