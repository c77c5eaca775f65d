# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The running Ansible, and how it finds these checks' own playbooks."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ansible.release import __version__ as ansible_version

from ._bridge import PLUGINS
from ._plain import plain

_FIRST_WITH_PLAYBOOKS_BY_NAME = [2, 11]


def installation():
    # type: () -> dict[str, str | None]
    """``own_playbooks`` is their folder, or None if Ansible finds them by name."""
    root = os.path.dirname(PLUGINS)
    if not os.path.isdir(os.path.join(root, "playbooks")):  # The classic bundle's role holds this code.
        folder = plain(os.path.dirname(os.path.dirname(root)))
    elif [int(number) for number in ansible_version.split(".")[:2]] < _FIRST_WITH_PLAYBOOKS_BY_NAME:
        folder = plain(os.path.join(root, "playbooks"))
    else:
        folder = None
    return {"ansible_version": ansible_version, "own_playbooks": folder}
