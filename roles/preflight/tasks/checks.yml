---
# Every task is tagged "always", so that --tags cannot start an upgrade unchecked.
# A condition on the import may skip the first task, so no task relies on its result being whole.
- name: Prepare the pre-flight checks # noqa: run-once[task]
  ocp_upgrade.checks.private_run:
    operation: prepare
    phase: "{{ __preflight_phase | default('') }}"
  register: preflight_private_run
  run_once: true
  ignore_errors: false
  tags: [always]

- name: Gather the facts that variables refer to # noqa: run-once[task] ignore-errors
  ocp_upgrade.checks.private_run:
    operation: facts
  when: preflight_private_run.needs_facts | default(false)
  # Skipping a task costs a process for each host, unless it is skipped once for all.
  run_once: "{{ not preflight_private_run.needs_facts | default(false) }}"
  ignore_errors: true
  tags: [always]

- name: Prepare with those facts # noqa: run-once[task]
  ocp_upgrade.checks.private_run:
    operation: prepare_with_facts
    host: "{{ preflight_private_run.first_master }}"
  when: preflight_private_run.needs_facts | default(false)
  delegate_to: "{{ preflight_private_run.first_master | default(inventory_hostname) }}"
  run_once: true
  ignore_errors: false
  tags: [always]

- name: Probe the hosts # noqa: ignore-errors
  ocp_upgrade.checks.private_run:
    operation: probe
  # A host whose connection variables are broken must stay in the run. The verdict reports its missing answer.
  ignore_errors: true
  tags: [always]

- name: Prepare what is asked only once # noqa: run-once[task]
  ocp_upgrade.checks.private_run:
    operation: prepare_delegated
  register: preflight_private_delegated
  run_once: true
  ignore_errors: false
  tags: [always]

- name: Ask the API and the registries # noqa: run-once[task] ignore-errors
  ocp_upgrade.checks.private_run:
    operation: delegate
    key: "{{ item.key }}"
    host: "{{ item.host }}"
  # Delegation reaches a master that --limit leaves out.
  delegate_to: "{{ item.host }}"
  with_items: "{{ preflight_private_delegated.delegations | default([]) }}"
  run_once: true
  ignore_errors: true
  tags: [always]

- name: Judge # noqa: run-once[task]
  ocp_upgrade.checks.private_run:
    operation: conclude
  register: preflight_verdict
  run_once: true
  ignore_errors: false
  tags: [always]
