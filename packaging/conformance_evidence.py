# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints plugins/plugin_utils/upstream/evidence.json: what `explain` needs of the records, which are not shipped."""

import json

from plugins.plugin_utils.upstream._map import CAUSES
from tests.conformance import evidence
from tests.upstream.aborts.record import builds_with, recorded


def document() -> str:
    counted = recorded()
    builds = {each.id: ", ".join(builds_with(each.tasks, counted)) for each in CAUSES if each.tasks and not each.builds}
    return json.dumps({"checks": evidence.in_words(), "seen_in": builds}, indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    print(document(), end="")
