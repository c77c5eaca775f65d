# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The tabs in OpenShift's configuration that OpenShift accepts and Python's YAML library does not."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._files import CONFIG_FILES, parse_yaml, without_ending_tabs
from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, list[int]]
    """By path, the numbers of the first such lines."""
    paths = ["%s/%s" % (context.config_base(), name) for name in CONFIG_FILES]
    return dict((path, lines) for path, lines in ((path, _lines(context, path)) for path in paths) if lines)


def _lines(context, path):
    # type: (Context, str) -> list[int]
    try:
        text = context.read_text(path) or ""
    except ProbeError:  # The probes that need the file report it.
        return []
    pairs = enumerate(zip(text.split("\n"), without_ending_tabs(text).split("\n")), 1)
    lines = [number for number, (line, plain) in pairs if line.count("\t") > plain.count("\t")]
    return lines[:10] if lines and not _parses(text, path) and _parses(without_ending_tabs(text), path) else []


def _parses(text, path):
    # type: (str, str) -> bool
    try:
        parse_yaml(text, path)
    except ProbeError:
        return False
    return True
