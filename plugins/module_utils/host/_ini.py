# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""INI files, read with the library that yum and openshift-ansible read them with."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import io
import sys

if sys.version_info[0] == 2:
    import ConfigParser as configparser
else:
    import configparser


def ini_sections(text, lenient=True):
    # type: (str | None, bool) -> dict[str, dict[str, str]]
    """Unless ``lenient``, a text with a line that is not INI has no sections."""
    lines = io.StringIO(text, newline=None)
    try:
        if sys.version_info[0] == 2:
            parser = configparser.RawConfigParser()
            parser.readfp(lines)
        else:
            parser = configparser.RawConfigParser(strict=False, inline_comment_prefixes=";")  # As on Python 2.7.
            parser.read_file(lines)
    except configparser.Error:
        if not lenient:
            return {}
    # After an error, Python 2.7 has not yet joined the lines of each value.
    return dict(
        (name, dict((key, "\n".join(value) if isinstance(value, list) else value) for key, value in parser.items(name)))
        for name in parser.sections()
    )
