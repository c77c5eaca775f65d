---
DOCUMENTATION:
  name: report_diff
  short_description: Say what is new, fixed and unchanged since an earlier report
  version_added: 1.0.0
  author:
    - The ocp_upgrade.checks maintainers (!UNKNOWN)
  description:
    - Compares the findings of two reports by check and host, as C(preflight_baseline) does.
  positional: baseline
  options:
    _input:
      description: The data of the later C(report.json).
      type: dict
      required: true
    baseline:
      description: The data of the earlier C(report.json).
      type: dict
      required: true

EXAMPLES: |
  - name: Nothing has gone wrong since the change was approved
    ansible.builtin.assert:
      that: (today | ocp_upgrade.checks.report_diff(approved)).new == []
    vars:
      approved: "{{ lookup('ansible.builtin.file', 'approved/report.json') | from_json }}"
      today: "{{ lookup('ansible.builtin.file', 'today/report.json') | from_json }}"

RETURN:
  _value:
    description: The C(diff) of a report. Each list holds dictionaries of C(check), C(host), C(status) and C(summary).
    type: dict
    contains:
      baseline_taken_at:
        description: When the earlier run was made.
        type: str
      new:
        description: Findings that were not there, or have become worse.
        type: list
      fixed:
        description: Earlier findings whose check now passes.
        type: list
      unchanged:
        description: Findings that are still there.
        type: list
      not_checked:
        description: Earlier findings whose check was skipped, or did not run.
        type: list
