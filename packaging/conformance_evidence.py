# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints plugins/plugin_utils/upstream/evidence.json: what `explain` needs of the records, which are not shipped."""

import json

from plugins.plugin_utils.upstream._map import ABORTS, DAMAGE
from tests.conformance import evidence
from tests.upstream.aborts.record import recorded


def document() -> str:
    counted = {build: {(row.file, row.task) for row in rows} for build, rows in recorded().items()}
    builds = {
        entry.cause: ", ".join(build for build in counted if counted[build] & places)
        for topic in [*ABORTS, DAMAGE]
        for entry in topic.entries
        for places in [{(file, name) for file, names in entry.tasks.items() for name in names}]
        if places and not entry.builds
    }
    return json.dumps({"checks": evidence.in_words(), "seen_in": builds}, indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    print(document(), end="")
