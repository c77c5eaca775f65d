# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How long "Inspect cluster certificates" wants certificates to last, and whether it stops the run if they do not."""

from typing import NamedTuple

from ...releases._builds import BUILDS
from ...releases._certificates import ANSIBLE_THAT_EXPOSES_DEFAULTS, PLAY_WINDOW_DAYS, ROLE_WINDOW_DAYS
from ...snapshot._variables import Variables
from .._upgrade import Upgrade

DAYS, FATAL = "openshift_certificate_expiry_warning_days", "openshift_certificate_expiry_fail_on_warn"
SOON_DAYS = 30  # A certificate that expires this soon always gets a warning.


class Window(NamedTuple):
    days: int
    fatal: bool
    switched_off: bool = False  # If true, the inventory has switched the test off.


def window(upgrade: Upgrade, variables: Variables) -> Window:
    if not upgrade.does(BUILDS.CHECKS_CERTIFICATES):
        return Window(_as_int(variables.text(DAYS)) if variables.text(DAYS) else SOON_DAYS, fatal=False)
    if upgrade.does(BUILDS.OFFERS_CERTIFICATE_WINDOW):
        return _offered(upgrade, variables)
    days = _as_int(variables.text(DAYS)) if variables.defines(DAYS) else ROLE_WINDOW_DAYS
    fatal = variables.flag(FATAL) if variables.defines(FATAL) else True
    return Window(PLAY_WINDOW_DAYS if upgrade.does(BUILDS.FIXES_CERTIFICATE_WINDOW) else days, fatal, not fatal)


def _offered(upgrade: Upgrade, variables: Variables) -> Window:
    """Return the window of the builds that let the inventory set it.

    The role's own defaults are a year, and not fatal.
    """
    role_wins = upgrade.ansible_version >= ANSIBLE_THAT_EXPOSES_DEFAULTS
    fatal = variables.flag(FATAL) if variables.text(FATAL) else variables.defines(FATAL) or not role_wins
    if variables.text(DAYS):
        days = _as_int(variables.text(DAYS))
    else:
        days = ROLE_WINDOW_DAYS if fatal and role_wins and not variables.defines(DAYS) else PLAY_WINDOW_DAYS
    return Window(days, fatal, switched_off=not fatal and variables.defines(FATAL))


def _as_int(text: str) -> int:
    try:
        return int(float(text))
    except (ValueError, OverflowError):
        return 0  # Ansible's int filter gives 0 too.
