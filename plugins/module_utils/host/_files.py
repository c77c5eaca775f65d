# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bounded reading of a host's files. Errors name the file and the line, never the content."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import os
import re
import stat
import sys

from ._probe import ProbeError

try:
    import yaml
except ImportError:
    HAS_YAML = False
else:
    HAS_YAML = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 64
CONFIG_FILES = ("master/master-config.yaml", "node/node-config.yaml")

_ASSIGNMENT = re.compile(r"(?:export\s+)?(\w+)\s*=(.*)")
_QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)')(?:\s+#.*)?$""")
_COMMENT = re.compile(r"\s#")


def config_base():
    # type: () -> str
    """Clusters first installed as 3.0 keep their files in /etc/openshift."""
    if os.path.isdir("/etc/openshift") and not os.path.isdir("/etc/origin"):
        return "/etc/openshift"
    return "/etc/origin"


def as_bytes(text):
    # type: (Any) -> bytes
    """For a path or an argument. In the C locale, RHEL 7's Pythons refuse text that is not ASCII."""
    # Python 3 lists the names in a folder with escapes for such bytes.
    return (
        text
        if isinstance(text, bytes)
        else text.encode("utf-8", "strict" if sys.version_info[0] == 2 else "surrogateescape")
    )


def read_bytes(path):
    # type: (str) -> bytes | None
    """Return the file's content, or None if there is no such file."""
    try:
        # Opening a pipe or a device could block for ever.
        if not stat.S_ISREG(os.stat(as_bytes(path)).st_mode):
            raise ProbeError("unreadable", "%s is not a regular file" % path)
        with open(as_bytes(path), "rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except EnvironmentError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR):
            return None
        raise ProbeError("unreadable", "%s cannot be read: %s" % (path, error.strerror))
    if len(content) > MAX_BYTES:
        raise ProbeError("too_large", "%s is larger than the limit of %d MiB" % (path, MAX_BYTES >> 20))
    return content


def read_text(path):
    # type: (str) -> str | None
    content = read_bytes(path)
    return None if content is None else content.decode("utf-8-sig", "replace")


def read_assignments(path):
    # type: (str) -> dict[str, str] | None
    """Read the NAME=value lines of a sysconfig file, etcd.conf or os-release."""
    text = read_text(path)
    if text is None:
        return None
    matches = (_ASSIGNMENT.match(line.strip()) for line in text.splitlines())
    return dict((match.group(1), _assigned(match.group(2))) for match in matches if match)


def _assigned(text):
    # type: (str) -> str
    quoted = _QUOTED.match(text.lstrip())
    return (quoted.group(1) or quoted.group(2) or "") if quoted else _COMMENT.split(text)[0].strip()


def too_deep(path):
    # type: (str) -> ProbeError
    return ProbeError("too_deep", "%s is nested deeper than the limit of %d levels" % (path, MAX_DEPTH))


def refuse_deep_nesting(document, path):
    # type: (Any, str) -> None
    level = [document]
    for _depth in range(MAX_DEPTH + 1):
        # Keyed by identity, so that YAML aliases cannot multiply the work.
        containers = dict((id(item), item) for item in level if isinstance(item, (dict, list)))
        if not containers:
            return
        level = [child for item in containers.values() for child in (item.values() if isinstance(item, dict) else item)]
    raise too_deep(path)


def read_yaml(path):
    # type: (str) -> dict[str, Any] | None
    """Read a YAML mapping, such as master-config.yaml or a kubeconfig."""
    text = read_text(path)
    if text is None:
        return None
    # OpenShift takes such tabs. The check host.yaml_tabs judges them.
    return parse_yaml(without_ending_tabs(text) if path.endswith(CONFIG_FILES) else text, path)


def _load_yaml(text, path):
    # type: (str, str) -> Any
    """As yaml.safe_load, whose time grows with the square of the open brackets: seconds for a few thousand."""

    class Loader(yaml.SafeLoader):
        def fetch_flow_collection_start(self, token_class):
            # type: (Any) -> None
            if self.flow_level > MAX_DEPTH:
                raise too_deep(path)
            yaml.SafeLoader.fetch_flow_collection_start(self, token_class)

    return Loader(text).get_single_data()


def parse_yaml(text, path):
    # type: (str, str) -> dict[str, Any]
    if not HAS_YAML:
        raise ProbeError("missing_tool", "%s cannot be read: this host's Python has no PyYAML" % path)
    try:
        document = _load_yaml(text, path)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        if mark and text.startswith("\t", mark.index):
            raise ProbeError("malformed", "%s has a tab in line %d" % (path, mark.line + 1))
        where = " at line %d" % (mark.line + 1) if mark else ""
        raise ProbeError("malformed", "%s is not valid YAML%s" % (path, where))
    except RuntimeError:  # Python 2.7 has no RecursionError.
        raise too_deep(path)
    if not isinstance(document, dict):
        raise ProbeError("malformed", "%s is empty or is not a YAML mapping" % path)
    refuse_deep_nesting(document, path)
    return document


def without_ending_tabs(text):
    # type: (str) -> str
    """Those at the end of a line, or before its comment."""
    if "\t" not in text:
        return text
    return "\n".join(line.replace("\t#", " #").rstrip() for line in text.split("\n"))


def dig(document, *keys):
    # type: (Any, *Any) -> Any
    """Follow keys and list positions through data of any shape. None where the path ends early."""
    for key in keys:
        if isinstance(document, dict):
            document = document.get(key)
        elif isinstance(document, list) and isinstance(key, int) and key < len(document):
            document = document[key]
        else:
            return None
    return document


def dig_text(document, *keys):
    # type: (Any, *Any) -> str | None
    """Like dig, for one scalar. A container in its place could carry anything off the host."""
    value = dig(document, *keys)
    return None if value is None or isinstance(value, (dict, list)) else "%s" % (value,)


def free_bytes(path):
    # type: (str) -> int
    """On the file system that holds this path, or would hold it."""
    usage = os.statvfs(as_bytes(nearest_existing(path)))
    return usage.f_bavail * usage.f_frsize


def real_path(path):
    # type: (str) -> str | None
    """The path with its links followed, or None if nothing is there."""
    encoded = path.encode("utf-8", "replace")  # Python 2.7 would use the locale's encoding, which may be ASCII.
    if b"\0" in encoded or not os.path.exists(encoded):
        return None
    return os.path.realpath(encoded).decode("utf-8", "replace")


def nearest_existing(path):
    # type: (str) -> str
    return path if os.path.exists(as_bytes(path)) else nearest_existing(os.path.dirname(path) or "/")
