#!/usr/bin/python
"""Ansible's yum module, whose own code needs rpm's bindings for Python 2.7."""

from ansible.module_utils.basic import AnsibleModule


def main():
    ignored = {name: {} for name in ("update_cache", "disable_gpg_check", "enablerepo", "disablerepo", "exclude")}
    arguments = {"name": {"type": "list", "aliases": ["pkg"]}, "state": {"default": "present"}}
    module = AnsibleModule(argument_spec=dict(ignored, **arguments))
    specs = [spec.strip() for entry in module.params["name"] for spec in entry.split(",") if spec.strip()]
    command = ["/usr/bin/python", "/usr/libexec/stand_ins/packages.py", "ensure", module.params["state"]]
    status, changes, errors = module.run_command(command + specs)
    if status:
        module.fail_json(msg=errors, rc=status)
    module.exit_json(changed=bool(changes), rc=0, results=[changes])


if __name__ == "__main__":
    main()
