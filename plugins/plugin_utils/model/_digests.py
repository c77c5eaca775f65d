# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the inventory rules need to know of variables that hold secrets or are large. No value passes through."""

import json
from typing import Any, Callable, Dict, List, Optional

IDENTITY_PROVIDERS = "openshift_master_identity_providers"
IMAGE_POLICY = "openshift_master_image_policy_config"
ALLOWED_REGISTRIES = "openshift_master_image_policy_allowed_registries_for_import"
SESSION_SECRETS = ("openshift_master_session_auth_secrets", "openshift_master_session_encryption_secrets")

_HTPASSWD_FILE_KEYS = ("file", "fileName", "file_name", "filename")

Digest = Dict[str, Any]


def _structure(value: Any) -> Digest:
    """Ansible leaves a value as text when it is not a Python literal."""
    try:
        json.loads(value if isinstance(value, str) else "null")
    except (ValueError, RecursionError):
        return {"malformed": True}
    return {"malformed": False}


def _identity_providers(value: Any) -> Digest:
    entries = value or []
    usable = isinstance(entries, list) and all(isinstance(entry, dict) and "kind" in entry for entry in entries)
    htpasswd = [entry for entry in entries if entry["kind"] == "HTPasswdPasswordIdentityProvider"] if usable else []
    file_keys = [key for key in _HTPASSWD_FILE_KEYS if any(key in entry for entry in htpasswd)]
    return dict(_structure(value), usable=usable, file_keys=file_keys)


def _allowed_registries(value: Any) -> Digest:
    usable = value is None or (isinstance(value, list) and all(isinstance(entry, str) for entry in value))
    return dict(_structure(value), usable=usable, registries=value if usable else None)


def _image_policy(value: Any) -> Digest:
    structure = _structure(value)
    policy = json.loads(value) if isinstance(value, str) and not structure["malformed"] else value
    try:
        entries = (policy or {}).get("allowedRegistriesForImport")
        registries = None if entries is None else [str(entry["domainName"]) for entry in entries]
    except (AttributeError, KeyError, TypeError):
        return dict(structure, usable=False, registries=None)
    return dict(structure, usable=True, registries=registries)


def _lengths(secrets: Any) -> Optional[Digest]:
    if secrets is None:
        return None
    usable = isinstance(secrets, list) and all(isinstance(secret, str) for secret in secrets)
    lengths: Optional[List[int]] = [len(secret) for secret in secrets] if usable else None
    return {"lengths": lengths}


def _names_and_labels(groups: Any) -> Any:
    """Leaves out each group's edits to node-config.yaml, which can hold anything."""
    if not isinstance(groups, list):
        return None
    return [{key: each.get(key) for key in ("name", "labels")} if isinstance(each, dict) else {} for each in groups]


STRUCTURED: Dict[str, Callable[[Any], Any]] = {
    IDENTITY_PROVIDERS: _identity_providers,
    IMAGE_POLICY: _image_policy,
    ALLOWED_REGISTRIES: _allowed_registries,
    "container_runtime_extra_storage": _structure,
    "openshift_additional_projects": _structure,
    "openshift_additional_repos": _structure,
    "openshift_builddefaults_json": _structure,
    "openshift_buildoverrides_json": _structure,
    "openshift_crio_docker_gc_node_selector": _structure,
    "openshift_hosted_routers": _structure,
    "openshift_master_admission_plugin_config": _structure,
    "openshift_master_audit_config": _structure,
    "openshift_master_htpasswd_users": _structure,
    "openshift_master_oauth_templates": _structure,
    "openshift_master_open_ports": _structure,
    "openshift_node_open_ports": _structure,
}
DIGESTS = dict(STRUCTURED, openshift_node_groups=_names_and_labels, **dict.fromkeys(SESSION_SECRETS, _lengths))
