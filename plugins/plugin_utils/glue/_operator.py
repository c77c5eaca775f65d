# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds out who started the run."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import getpass
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def operator_name(task_vars):
    # type: (dict[str, Any]) -> Any
    """Return the user's name. Under AWX or sudo, that is the person behind the account."""
    person = task_vars.get("awx_user_name") or task_vars.get("tower_user_name") or os.environ.get("SUDO_USER")
    try:
        return person or getpass.getuser()
    except (KeyError, OSError):  # A container may run under an id that has no name.
        return "uid %d" % os.getuid()
