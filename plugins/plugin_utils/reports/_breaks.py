# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a finding breaks. A reader cannot know that a name in quotation marks is an installer's task."""

import re
from typing import Any, Mapping

_OPENS_WITH_A_TASK = re.compile(r'(?:^|(?<=\. ))(?="[^"]+")')


def what_breaks(row: Mapping[str, Any]) -> str:
    return _OPENS_WITH_A_TASK.sub("The task ", row["breaks"] or "")
