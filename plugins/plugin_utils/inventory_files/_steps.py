# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that the judge asks a patch to take, in the form in which both Pythons read them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

SET, REMOVE, ADD, MOVE = "set_variable", "remove_variable", "add_to_group", "move_to_group"
# Plays on the controller read the variables of [all] under this host's name.
LOCALHOST = "localhost"
# In every other group, openshift-ansible may give the first host a role, as it does the first master.
UNORDERED_GROUP = "nodes"


class Step(collections.namedtuple("Step", "kind name as_json ini ini_word host group old_group subject is_for_all")):
    """`subject` is the host that must get the value. With `is_for_all`, the finding is about the whole cluster."""

    @property
    def value(self):
        # type: () -> Any
        return json.loads(self.as_json)


def step_of(data):
    # type: (dict[str, Any]) -> Step
    return Step(*(data.get(field) for field in Step._fields))
