# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The note that a run must not go on. A worker leaves it, and the gate reads it in Ansible's own process."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible import constants

from ..use_cases._spool import Spool


def order_stop(message):
    # type: (str) -> None
    """Record the order to stop. The first reason is kept, because later ones follow from it."""
    Spool(constants.DEFAULT_LOCAL_TMP).once("stop", lambda: message)


def reason_to_stop():
    # type: () -> str | None
    reason = Spool(constants.DEFAULT_LOCAL_TMP).read("once", "stop")  # type: str | None
    return reason
