# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Variables for logins, certificates and registries, and those that hold structures, as the upgrade tests them."""

import re
from fnmatch import fnmatchcase
from typing import List, Optional

from .._check import BEFORE
from .._finding import Finding
from .._words import listed
from ..model._digests import ALLOWED_REGISTRIES, IDENTITY_PROVIDERS, IMAGE_POLICY, SESSION_SECRETS, STRUCTURED
from ..model._host import Host
from ..model._refusals import (
    SANITY_TASK,
    all_of,
    cluster_hosts,
    is_true_to_sanity_checks,
    refusal,
    refused,
    runs_install_checks,
    sanity_checked,
)
from ..model._upgrade import Upgrade
from ..releases._inventory import MANAGES_HTPASSWD_UNLESS_TOLD, Refuses
from ._inventory_group import GROUP

_MANAGE_HTPASSWD = "openshift_master_manage_htpasswd"
_CA, _NAMED = "openshift_master_ca_certificate", "openshift_master_named_certificates"
_OMIT_CA_FILE = "openshift_named_certificate_omit_cafile"
# Upstream means to test oreg_url too, but a missing comma keeps it off the list.
_NAMING_REGISTRIES = (
    "openshift_metrics_image_prefix",
    "openshift_logging_image_prefix",
    "openshift_service_catalog_image_prefix",
    "openshift_docker_insecure_registries",
)
_SHORTEST_AUTH_SECRET = 32
_ENCRYPTION_SECRET_LENGTHS = (16, 24, 32)


@GROUP.host_check(cluster_hosts, phases=BEFORE, any_host=True)
def structured_values(host: Host) -> Finding:
    """Variables that hold a list or a dictionary arrive as one, or as valid JSON."""
    return all_of(host, [_malformed], "Every list and dictionary can be parsed.")


@refusal(Refuses.MALFORMED_JSON, sanity_checked)
def _malformed(host: Host) -> Optional[Finding]:
    names = [name for name in STRUCTURED if host.variables.defines(name) and host.variables.get(name)["malformed"]]
    if not names:
        return None
    fix = "Write JSON with double quotes throughout, or a Python literal with True and False, on one line."
    return refused("A list or a dictionary arrived as text that is not JSON.", SANITY_TASK, fix, ", ".join(names))


def _is_reported_as_malformed(host: Host, name: str) -> bool:
    return host.upgrade.does(Refuses.MALFORMED_JSON) and host.variables.get(name)["malformed"]


@GROUP.host_check(cluster_hosts, phases=BEFORE, by_build=True, any_host=True)
def authentication(host: Host) -> Finding:
    """The session secrets have usable lengths, and no htpasswd provider names a file of its own."""
    return all_of(host, [_session_secrets, _htpasswd], "The variables for logins are acceptable.")


@refusal(Refuses.FAILED_SANITY_CHECKS, sanity_checked)
def _session_secrets(host: Host) -> Optional[Finding]:
    digests = [host.variables.get(name) for name in SESSION_SECRETS]
    if not any(digests):
        return None
    auth, encryption = (digest["lengths"] if digest else None for digest in digests)
    if auth is None or encryption is None or len(auth) != len(encryption):
        summary = "The session secrets are not two lists of text, of equal length."
    elif any(length < _SHORTEST_AUTH_SECRET for length in auth):
        summary = "A session authentication secret is too short."
    elif any(length not in _ENCRYPTION_SECRET_LENGTHS for length in encryption):
        summary = "A session encryption secret has an unusable length."
    else:
        return None
    fix = "Remove both, or give {} secrets of 32 or more characters, and {} as many of 16, 24 or 32."
    return refused(summary, SANITY_TASK, fix.format(*SESSION_SECRETS))


@refusal(Refuses.FAILED_SANITY_CHECKS, sanity_checked)
def _htpasswd(host: Host) -> Optional[Finding]:
    managed = host.variables.get(_MANAGE_HTPASSWD)
    if is_true_to_sanity_checks(managed) or (managed is None and host.upgrade.does(MANAGES_HTPASSWD_UNLESS_TOLD)):
        return None
    providers = host.variables.get(IDENTITY_PROVIDERS)
    if not providers or _is_reported_as_malformed(host, IDENTITY_PROVIDERS):
        return None
    if not providers["usable"]:
        fix = "Give each provider a kind. In an INI file, write a Python literal: True or 'true', not true."
        return refused(f"{IDENTITY_PROVIDERS} is not a list of providers.", SANITY_TASK, fix)
    if not providers["file_keys"]:
        return None
    return refused(
        f"An htpasswd provider in {IDENTITY_PROVIDERS} names its file.",
        SANITY_TASK,
        "Remove the key {0}. The file must be /etc/origin/master/htpasswd, in master-config.yaml too.".format(
            listed(providers["file_keys"])
        ),
    )


@GROUP.host_check(cluster_hosts, phases=BEFORE, any_host=True)
def registries(host: Host) -> Finding:
    """registry.redhat.io has a password, and the image policy allows the registries that the inventory names."""
    return all_of(host, [_password, _allowed], "The registry variables are acceptable.")


@refusal(Refuses.UNUSABLE_REGISTRIES, sanity_checked)
def _password(host: Host) -> Optional[Finding]:
    variables = host.variables
    if variables.defines("oreg_auth_password"):
        return None
    url = variables.get("oreg_url")
    enterprise = variables.text("openshift_deployment_type", "deployment_type") == "openshift-enterprise"
    if not (enterprise if url is None else "registry.redhat.io" in str(url)):
        return None
    return refused(
        "The images come from registry.redhat.io, and oreg_auth_password is not set.",
        SANITY_TASK,
        "Set oreg_auth_user and oreg_auth_password to a registry service account, or name a mirror in oreg_url.",
    )


@refusal(Refuses.UNUSABLE_REGISTRIES, sanity_checked)
def _allowed(host: Host) -> Optional[Finding]:
    source = next((name for name in (ALLOWED_REGISTRIES, IMAGE_POLICY) if host.variables.defines(name)), None)
    if source is None or _is_reported_as_malformed(host, source):
        return None
    policy = host.variables.get(source)
    if not policy["usable"]:
        fix = "Give {} a list of names, and allowedRegistriesForImport a list of entries with a domainName."
        return refused(f"{source} has the wrong form.", SANITY_TASK, fix.format(ALLOWED_REGISTRIES))
    if policy["registries"] is None:
        return None
    patterns = [pattern.rsplit(":", 1)[0] for pattern in policy["registries"]]
    barred = [name for name in _named_registries(host) if not any(fnmatchcase(name, each) for each in patterns)]
    if not barred:
        return None
    summary = "The image policy does not allow a registry that the inventory names."
    return refused(summary, SANITY_TASK, f"Add it to {source}.", ", ".join(dict.fromkeys(barred)))


def _named_registries(host: Host) -> List[str]:
    values = filter(None, map(host.variables.get, _NAMING_REGISTRIES))
    entries = [str(entry) for value in values for entry in (value if isinstance(value, list) else [value])]
    return [re.split("[:/]", entry.split("://", 1)[-1])[0].lower() for entry in entries]


@GROUP.cluster_check(phases=BEFORE)
def certificate_variables(upgrade: Upgrade) -> Finding:
    """A custom CA names its certificate and its key, and named certificates name their CA."""
    return all_of(upgrade.first_master, [_custom_ca, _named_certificates], "The certificate variables are acceptable.")


@refusal(Refuses.INCOMPLETE_CA, sanity_checked)
def _custom_ca(host: Host) -> Optional[Finding]:
    authority = host.variables.get(_CA)
    if not host.variables.defines(_CA) or (isinstance(authority, dict) and {"certfile", "keyfile"} <= set(authority)):
        return None
    breaks = '"Validate openshift_master_ca_certificate when defined".'
    return refused(f"{_CA} lacks certfile or keyfile.", breaks, "Make it a dictionary with both.")


@refusal(Refuses.NAMED_CERTIFICATES_WITHOUT_CA, sanity_checked)
def _named_certificates(host: Host) -> Optional[Finding]:
    # Upstream does not pass this switch through the bool filter, so that even the text "false" sets it.
    if not runs_install_checks(host.upgrade) or host.variables.get(_OMIT_CA_FILE):
        return None
    entries = host.variables.get(_NAMED)
    usable = entries if isinstance(entries, list) else []
    if not entries or any(isinstance(entry, dict) and entry.get("cafile") is not None for entry in usable):
        return None
    return refused(
        f"No entry of {_NAMED} has a cafile.",
        '"Fail if the cafile is not configured when using openshift_master_named_certificates".',
        f"Add the signer's cafile, or set {_OMIT_CA_FILE}=true if the hosts trust it already.",
    )
