# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The inventory's version variables, and whether they can stand for the target."""

from ...releases._versions import numbers
from .._upgrade import Host, Upgrade
from ._offers import Spec

RELEASE = "openshift_release"
PIN = "openshift_pkg_version"
TAG = "openshift_image_tag"
VERSION = "openshift_version"

WRONG_VERSION_VARIABLE = "a version variable is wrong"


def names_target(upgrade: Upgrade, value: object) -> bool:
    """Whether the value names the target in the product's own numbering. For origin, 3.5 does not name 1.5."""
    return numbers(value)[:2] == numbers(upgrade.target_name)


def agree(one: object, other: object) -> bool:
    """Whether two versions can be the same build, as 3.11 and 3.11.59 can."""
    return all(left == right for left, right in zip(numbers(one), numbers(other)))


def pin_suffix(pin: str) -> str:
    """Return the pin as the excluder role appends it to a name. That role also accepts an image tag."""
    if pin.startswith("v"):
        pin = pin[1:].partition("-")[0]
    return pin if not pin or pin.startswith("-") else "-" + pin


def sound_pin(host: Host) -> str:
    """Return the pin's suffix, or ignore a pin that is wrong, so that one mistake gives only one finding."""
    pin = host.variables.get(PIN)
    return pin_suffix(pin) if isinstance(pin, str) and names_target(host.upgrade, pin) else ""


def is_from_unsound_pin(host: Host, spec: Spec) -> bool:
    suffix = pin_suffix(host.variables.text(PIN))
    return bool(suffix) and not sound_pin(host) and spec.suffix in (suffix, suffix + "*")
