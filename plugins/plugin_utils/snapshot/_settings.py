# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Validates the preflight_* variables, and gives them their defaults."""

import difflib
import json
import re
from typing import Any, Iterable, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ..basics._errors import BadInput
from ..basics._finding import Undecided
from ..basics._phases import HEALTH, PHASES, Phase
from ..basics._words import listed
from ..releases._releases import RELEASES
from ..releases._versions import Version, dotted, numbers, release_of
from ._variables import Variables, is_true

OPTIONS = (
    "ansible_version",
    "backup_dir",
    "backup_fetch_dir",
    "backup_max_age_hours",
    "baseline",
    "checks",
    "cluster_name",
    "config_backup_path",
    "custom_checks",
    "digest_key",
    "disable_repos",
    "enable_repos",
    "etcd_backup_path",
    "installer_dir",
    "installer_version",
    "phase",
    "report_dir",
    "settle_seconds",
    "show_site",
    "snapshot",
    "strict",
    "target",
    "timeout",
    "waivers",
)
VERSION_VARIABLES = ("openshift_release", "openshift_pkg_version", "openshift_image_tag")

_DEFAULT_TIMEOUT = 120
_SHORTEST_TIMEOUT = 5
_DEFAULT_SETTLE_SECONDS = 300
_LONGEST_NAME = 253  # As in DNS.
_VERSION = re.compile(r"v?\d{1,9}(\.\d{1,9})+(-\S+)?")


class Settings(NamedTuple):
    phase: Phase
    target: Version
    target_origin: str  # Where the target was inferred from. Empty if the operator named it.
    installer: Optional[Version]
    checks: Tuple[str, ...]
    enable_repos: Tuple[str, ...]
    disable_repos: Tuple[str, ...]
    timeout: float
    settle_seconds: int
    strict: bool
    given: Mapping[str, Any]

    @property
    def build(self) -> Optional[Version]:
        """The installer's build, unless that is unknown or of another release."""
        return self.installer if self.installer and self.installer[:2] == self.target and self.installer[2:] else None


def read_settings(snapshot: Mapping[str, Any]) -> Settings:
    given, inventory = snapshot["settings"], snapshot["inventory"]
    masters = inventory["groups"].get("masters")
    if not masters:
        raise BadInput("The inventory has no host in [masters]. Give the cluster's inventory with -i.")
    phase = str(given.get("phase", "upgrade")).strip()
    if phase not in PHASES:
        raise BadInput(f"preflight_phase {phase} is not a phase.{nearest(phase, PHASES)}")
    installer = _installer(given.get("installer_version", snapshot["controller"]["installer"]["version"]))
    words("show_site", given.get("show_site"))
    if isinstance(given.get("cluster_name"), (list, dict)) or len(str(given.get("cluster_name"))) > _LONGEST_NAME:
        raise BadInput(f"preflight_cluster_name must be one name of at most {_LONGEST_NAME} characters.")
    if phase == HEALTH:
        # No verdict of `health` depends on these. The last build makes the probes read all that any release may have.
        target, origin, installer = max(RELEASES), "", RELEASES[max(RELEASES)].last_build
    else:
        target, origin = _target(given, installer, Variables(inventory["hosts"].get(masters[0], {})))
    return Settings(
        phase=phase,
        target=target,
        target_origin=origin,
        installer=installer,
        checks=words("checks", given.get("checks")),
        enable_repos=words("enable_repos", given.get("enable_repos")),
        disable_repos=words("disable_repos", given.get("disable_repos")),
        timeout=timeout_of(given),
        settle_seconds=_settle_seconds(given.get("settle_seconds", _DEFAULT_SETTLE_SECONDS)),
        strict=_switch("strict", given.get("strict", False)),
        given=given,
    )


def refuse_unknown_options(names: Iterable[str]) -> None:
    for name in names:
        if name not in OPTIONS:
            raise BadInput(f"{name} is not an option.{nearest(name, OPTIONS)}")


def _switch(option: str, value: Any) -> bool:
    """Read a boolean strictly. Ansible's bool filter would take a misspelt "ture" for false."""
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadInput(f"preflight_{option} is {value}. Give true or false.")
    return is_true(word)


def nearest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest known name, or an empty text."""
    matches = difflib.get_close_matches(word.lower(), list(choices), n=1, cutoff=0.5)
    return f" Did you mean {matches[0]}?" if matches else ""


def words(option: str, value: Any) -> Tuple[str, ...]:
    """Read a list, or a comma-separated string."""
    items: List[Any] = value if isinstance(value, list) else [] if value is None else [value]
    if not all(isinstance(item, (str, int, float)) for item in items):
        raise BadInput(f"preflight_{option} must be a list of names, or one comma-separated string.")
    return tuple(word.strip() for item in items for word in str(item).split(",") if word.strip())


def structured(value: Any) -> Any:
    """Parse a list that came as text. ``-e name=[...]`` gives text, where a file of variables would give the list."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            pass
    return value


def entries(
    given: Mapping[str, Any], option: str, required: Sequence[str], optional: Sequence[str]
) -> List[Tuple[str, Mapping[str, Any]]]:
    """Read an option that is a list of dictionaries. Each comes with the words that name it in an error message."""
    value = structured(given.get(option, []))
    items = value if isinstance(value, list) else [value]
    named = [(f"preflight_{option} entry {number}", item) for number, item in enumerate(items, 1)]
    for owner, item in named:
        if not isinstance(item, dict):
            raise BadInput(f"{owner} must be a dictionary with {listed(required)}.")
        keys = list(required) + list(optional)
        for key in [key for key in item if key not in keys]:
            hint = nearest(str(key), keys) or f" The keys are {listed(keys, len(keys))}."
            raise BadInput(f"{owner} has the unknown key {key}.{hint}")
        for key in [key for key in required if not item.get(key) or not str(item[key]).strip()]:
            raise BadInput(f"{owner} has no {key}.")
    return named


def parse_target(value: Any, source: str = "preflight_target", exact: bool = True) -> Version:
    if value == 3.1:
        raise BadInput(f"{source} arrived as the number 3.1. For 3.10, write v3.10, or quote it in YAML.")
    release = release_of(value) if not exact or _VERSION.fullmatch(str(value).strip().lower()) else None
    if release == (3, 8):
        raise BadInput(f"{source} names 3.8, which an upgrade only passes through. The target is 3.9.")
    if release is None or release not in RELEASES:
        choices = ", ".join(map(dotted, RELEASES))
        raise BadInput(f"{source} is {value}, which is not one of the releases {choices}.")
    return release


def _target(given: Mapping[str, Any], installer: Optional[Version], variables: Variables) -> Tuple[Version, str]:
    if "target" in given:
        return parse_target(given["target"]), ""
    if installer:
        return parse_target(dotted(installer), "The installer's release (set preflight_target)"), "the installer"
    for name in VERSION_VARIABLES:
        try:
            value = variables.get(name)
        except Undecided as error:
            raise BadInput(error.finding.summary) from None
        if release_of(value):
            return parse_target(value, name, exact=False), name
    raise BadInput("The target release is not known. Name it, for example with -e preflight_target=3.11.")


def _installer(value: Any) -> Optional[Version]:
    if value is None:
        return None
    if value == 3.1 or len(numbers(value)) < 2:
        raise BadInput(f"preflight_installer_version is {value}, which is not a build such as 3.11.59.")
    return numbers(value)


def _settle_seconds(value: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", str(value).strip()):
        raise BadInput(f"preflight_settle_seconds is {value}. Give a whole number of seconds, from 0 to 9999.")
    return int(value)


def timeout_of(given: Mapping[str, Any]) -> float:
    value = given.get("timeout", _DEFAULT_TIMEOUT)
    if not re.fullmatch(r"\d{1,5}(\.\d+)?", str(value).strip()) or float(value) < _SHORTEST_TIMEOUT:
        raise BadInput(f"preflight_timeout is {value}. Give {_SHORTEST_TIMEOUT} or more seconds.")
    return float(value)
