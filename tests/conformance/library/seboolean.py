#!/usr/bin/python
"""The lab has no SELinux."""

from ansible.module_utils.basic import AnsibleModule

if __name__ == "__main__":
    AnsibleModule(argument_spec={"name": {}, "state": {}, "persistent": {}}).exit_json(changed=False)
