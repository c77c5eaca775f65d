---
- name: Hand the verdict to AWX workflows # noqa: run-once[task]
  ansible.builtin.set_stats:
    data:
      preflight: "{{ preflight_verdict.summary }}"
    aggregate: false
  when: preflight_verdict.summary is defined
  run_once: true
  tags: [always]

# A run_once task that fails marks every host as failed, and Ansible then prints its recap and plays nothing more.
- name: Stop unless the checks passed # noqa: run-once[task]
  ansible.builtin.fail:
    msg: "{{ preflight_verdict.message }}"
  when: preflight_verdict.fail_the_gate | default(false)
  run_once: true
  ignore_errors: false
  tags: [always]

# This task acts even where a condition skips it. After a pass it is skipped once for all hosts.
- name: End a blocked run that is still going # noqa: run-once[task]
  ocp_upgrade.checks.private_gate:
  when: not preflight_verdict.passed | default(false)
  run_once: "{{ preflight_verdict is defined and preflight_verdict.passed | default(false) }}"
  any_errors_fatal: true
  ignore_errors: false
  tags: [always]
