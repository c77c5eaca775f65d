---
- name: Hand the verdict to AWX workflows # noqa: run-once[task]
  ansible.builtin.set_stats:
    data:
      preflight: "{{ preflight_verdict.summary }}"
    aggregate: false
  run_once: true
  tags: [always]

# A run_once task that fails marks every host as failed, and Ansible then plays nothing more.
- name: Stop unless the checks passed # noqa: run-once[task]
  ansible.builtin.fail:
    msg: "{{ preflight_verdict.message }}"
  when: preflight_verdict.summary.verdict != 'pass'
  run_once: true
  ignore_errors: false
  tags: [always]
