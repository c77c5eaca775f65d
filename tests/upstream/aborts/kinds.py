"""How a task can stop the run, and what it can destroy by succeeding."""

import re
from typing import Optional

from .tasks import Task


def _by_module(**kinds):
    return {module: kind for kind, modules in kinds.items() for module in modules.split()}


_STOPS = _by_module(
    refusal="""fail assert sanity_checks node_group_checks master_check_paths_in_config check_deprecated
        openshift_health_check openshift_cert_expiry glusterfs_check_containerized""",
    connection="setup wait_for_connection",
    hook="include include_tasks import_tasks",
    package="package yum dnf repoquery redhat_subscription",
    image="docker_creds docker_image oc_atomic_container openshift_container_binary_sync",
    service="service systemd",
    wait="wait_for async_status uri",
    read="slurp fetch openshift_facts get_current_openshift_version",
    write="""file copy template lineinfile replace ini_file yedit modify_yaml assemble unarchive yum_repository
        master_env_config_migrate""",
)
_STOPS_BY_COMMAND = {
    "image": r"\b(docker|atomic|crictl) (pull|run)\b",
    "package": r"\b(yum|dnf|rpm|subscription-manager)\b|pkg_mgr|repoquery",
    "api": r"client_binary|\boc\b",
    "service": r"systemctl|master-restart",
}
# These reach nothing outside the controller's memory, or report a missing file as a result.
_INERT = {"debug", "meta", "pause", "add_host", "group_by", "set_stats", "stat", "find", "include_vars"}
_EXPRESSIONS = {"set_fact", "conditional_set_fact", "set_version_facts"}
_COMMANDS = {"command", "shell", "delegated_serial_command"}

_DESTROYS = _by_module(
    rewrite="copy template assemble unarchive yum_repository master_env_config_migrate",
    edit="lineinfile replace ini_file yedit modify_yaml swapoff",
    reset="oc_obj oc_edit oc_configmap oc_secret oc_service oc_route oc_clusterrole oc_env oc_scale oc_process",
)
_DESTROYS_BY_COMMAND = {
    "removal": r"(?<!-)\b(rm|rmi|delete|drain|uninstall)\b",
    "reset": r"\b(apply|replace|patch|set env|auth reconcile|\w+_import_command)\b(?!\()|reconcile-.*--confirm",
    "edit": r"\bsed\b",
    "rewrite": r"\bmv\b|create-server-cert",
}
_SCRATCH = re.compile(r"mktemp|certtemp|te?mp_?(dir|location)|_tmp\b|/tmp\b")


def _first_match(patterns, text):
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, text)), None)


def stops(task: Task) -> Optional[str]:
    module = task.module
    if not task.can_fail or (module in _INERT and not {"failed_when", "until"} & set(task.body)):
        return None
    if module in _EXPRESSIONS:
        return "expression" if "{{" in str(task.arguments) else None
    kind = "api" if module.startswith("oc_") and module not in _STOPS else _STOPS.get(module, "command")
    if module in _COMMANDS:
        kind = _first_match(_STOPS_BY_COMMAND, str(task.arguments)) or kind
    # Packages, images and services are retried as a habit. Elsewhere, "until" waits for the cluster.
    return "wait" if "until" in task.body and kind in ("api", "command") else kind


def destroys(task: Task) -> Optional[str]:
    if task.module in _COMMANDS:
        return None if "--dry-run" in str(task.arguments) else _first_match(_DESTROYS_BY_COMMAND, str(task.arguments))
    options = _options(task)
    target = str(
        options.get("dest")
        or options.get("destfile")
        or options.get("path")
        or options.get("src")
        or options.get("name")
    )
    if _SCRATCH.search(target) or options.get("state") == "list" or options.get("force") in (False, "no"):
        return None
    if task.module == "yedit" and not {"value", "edits", "state"} & set(options):
        return None
    if options.get("state") == "absent" and _DESTROYS.get(task.module) != "edit":
        return "removal"
    return _DESTROYS.get(task.module)


def _options(task):
    if isinstance(task.arguments, dict):
        return task.arguments
    return dict(re.findall(r"(\w+)=((?:\{\{.*?\}\}|\S)+)", str(task.arguments)))
