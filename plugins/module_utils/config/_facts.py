# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""openshift-ansible's fact file, for the probes that only look something up in it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ..host._files import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

PATH = "/etc/ansible/facts.d/openshift.fact"


def cached_facts(context, role):
    # type: (Context, str) -> Any
    try:
        return dig(json.loads(context.read_text(PATH) or "{}"), role)
    except (ValueError, RuntimeError):  # The fact_file probe reports that.
        return None
