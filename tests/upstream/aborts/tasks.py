"""A task of openshift-ansible's, as its file has it."""

from dataclasses import dataclass

import yaml

# What a task may hold besides its module.
KEYWORDS = frozenset(
    """
    always_run any_errors_fatal args async become become_method become_user changed_when check_mode connection delay
    delegate_facts delegate_to diff environment failed_when ignore_errors ignore_unreachable listen loop loop_control
    name no_log notify poll register remote_user retries run_once static sudo tags until vars when
    """.split()  # noqa: SIM905
)


class Mapping(dict):
    line = 0


class _Loader(yaml.CSafeLoader):
    def construct_with_line(self, node):
        mapping = Mapping(self.construct_mapping(node, deep=True))
        mapping.line = node.start_mark.line + 1
        return mapping


_Loader.add_constructor("tag:yaml.org,2002:map", _Loader.construct_with_line)


def load(path):
    return yaml.load(path.read_text(encoding="utf-8"), _Loader) or []


def listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


def action(body):
    """The module and its arguments, in any of the spellings of Ansible 2."""
    module = next(key for key in body if key not in KEYWORDS and not key.startswith("with_"))
    arguments = body[module]
    if module in ("action", "local_action"):
        if isinstance(arguments, dict):
            return arguments["module"], arguments
        module, _, arguments = arguments.strip().partition(" ")
    return module, arguments


@dataclass
class Task:
    file: str
    body: Mapping
    tolerated: bool = False  # A block around it ignores or rescues its failure.

    @property
    def module(self):
        return action(self.body)[0]

    @property
    def arguments(self):
        return action(self.body)[1]

    @property
    def name(self):
        """As Ansible prints it, without the role."""
        return " ".join(str(self.body.get("name") or self.module).split())

    @property
    def can_fail(self):
        # Ansible goes by failed_when even after the last retry of an "until".
        never = str(self.body.get("failed_when")).lower() in ("false", "no")
        forgotten = "async" in self.body and self.body.get("poll") == 0
        return not (self.tolerated or never or forgotten or self.body.get("ignore_errors") is True)
