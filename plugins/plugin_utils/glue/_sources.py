# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Refuses an inventory that Ansible has read only in part.

From 2.4, Ansible warns of a source that it cannot parse, keeps what it had read up to the mistake, and goes on. Those
warnings are its only record, and parsing the sources again would run every inventory script a second time.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import codecs
import glob
import os
import re

from ._ansible_internals import warnings_so_far
from ._bridge import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# A warning is wrapped to the terminal's width, at a space or inside a path.
_UNPARSED = re.compile(r"Unable to parse (.+) as an inventory source".replace(" ", " ?"))
_SKIPPED_YAML = re.compile(
    r"Skipping (unexpected )?key \(.*\) in group \(.*?\)|Skipping '.*'(?= as this is not a valid group)".replace(
        " ", " ?"
    )
)
_ADVICE = "Its warnings above say why. Correct the inventory, or move the file out of it."


def refuse_partial_inventory(groups, sources):
    # type: (dict[str, Any], list[str]) -> None
    warnings = sorted(warning.replace("\n", "") for warning in warnings_so_far())
    unparsed = [match.group(1).strip() for match in map(_UNPARSED.search, warnings) if match]
    # A folder is reported when it is empty, or when each of its files is.
    files = [source for source in unparsed if not os.path.isdir(source.encode("utf-8"))]
    if files or not groups.get("masters") or set(groups["masters"]) - set(groups.get("all", [])):
        _refuse_byte_order_marks(files + sources)
    if files:
        raise Refusal("Ansible could not parse the inventory %s. %s" % (", ".join(files), _ADVICE))
    inventory = " ".join(["the inventory"] + sources)
    for match in filter(None, map(_SKIPPED_YAML.search, warnings)):
        raise Refusal("Ansible left out a part of %s: %s. Correct it." % (inventory, match.group()))
    # Groups join [all] only once a source has been read to its end.
    if set(groups.get("masters", [])) - set(groups.get("all", [])):
        raise Refusal("Ansible could not parse %s. %s" % (inventory, _ADVICE))


def _refuse_byte_order_marks(sources):
    # type: (list[str]) -> None
    """Windows editors write one, and Ansible takes it for a part of the first line."""
    paths = [source.encode("utf-8") for source in sources]
    for path in paths + [each for folder in paths for each in sorted(glob.glob(os.path.join(folder, b"*")))]:
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as stream:
                marked = stream.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            if marked:
                raise Refusal(
                    "The inventory %s starts with a byte-order mark, which Ansible cannot parse. "
                    "Save it as UTF-8 without one." % path.decode("utf-8")
                )
