# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bounded reading of a host's files. Errors name the file and the line, never the content."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import glob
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
    from typing import Any, BinaryIO, Iterator  # noqa: F401

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 64
CONFIG_FILES = ("master/master-config.yaml", "node/node-config.yaml")

# This handles a file name that is not UTF-8. Only Python 3 can keep its bytes.
_OTHER_BYTES = "replace" if sys.version_info[0] == 2 else "surrogateescape"
_ASSIGNMENT = re.compile(r"(?:export\s+)?(\w+)\s*=(.*)")
_QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)')(?:\s+#.*)?$""")
_COMMENT = re.compile(r"\s#")


def as_bytes(text):
    # type: (Any) -> bytes
    """Encode a path or an argument. In the C locale, RHEL 7's Pythons refuse text that is not ASCII."""
    return text if isinstance(text, bytes) else text.encode("utf-8", _OTHER_BYTES)


def as_text(path):
    # type: (bytes) -> str
    return path.decode("utf-8", _OTHER_BYTES)


class Files:
    """This machine's files. Paths are text, in any locale."""

    def stat(self, path):
        # type: (str) -> os.stat_result
        return os.stat(as_bytes(path))

    def open(self, path):
        # type: (str) -> BinaryIO
        """Open a file that may be larger than read_bytes allows."""
        return open(as_bytes(path), "rb")

    def is_link(self, path):
        # type: (str) -> bool
        return os.path.islink(as_bytes(path))

    def follow_links(self, path):
        # type: (str) -> str
        return as_text(os.path.realpath(as_bytes(path)))

    def can_write(self, path):
        # type: (str) -> bool
        return os.access(as_bytes(path), os.W_OK)

    def glob(self, pattern):
        # type: (str) -> list[str]
        return [as_text(path) for path in glob.glob(as_bytes(pattern))]

    def names_in(self, folder):
        # type: (str) -> list[str]
        return sorted(map(as_text, os.listdir(as_bytes(folder)))) if self.is_folder(folder) else []

    def files_below(self, folder):
        # type: (str) -> Iterator[tuple[str, os.stat_result | None]]
        """Each file's path and status. A broken link has no status, nor has a file that was just removed."""
        for parent, _folders, names in os.walk(as_bytes(folder)):
            for path in (os.path.join(parent, name) for name in names):
                yield as_text(path), self.status(path)

    def used_bytes(self, folder, without):
        # type: (str, str) -> int
        """The size that du gives, without the folders that have this text in their names."""
        total = 0
        for parent, folders, files in os.walk(as_bytes(folder)):
            folders[:] = [name for name in folders if as_bytes(without) not in name]
            for name in files:
                try:
                    total += os.lstat(os.path.join(parent, name)).st_blocks * 512
                except OSError:  # The file has just been removed.
                    continue
        return total

    def file_system(self, path):
        # type: (str) -> os.statvfs_result
        return os.statvfs(as_bytes(path))

    # The methods below reach the machine only through those above.

    def status(self, path):
        # type: (Any) -> os.stat_result | None
        try:
            return self.stat(path)
        except (EnvironmentError, TypeError, ValueError):  # The last two are for a path that holds a null byte.
            return None

    def exists(self, path):
        # type: (str) -> bool
        return self.status(path) is not None

    def is_file(self, path):
        # type: (str) -> bool
        return stat.S_ISREG(getattr(self.status(path), "st_mode", 0))

    def is_folder(self, path):
        # type: (str) -> bool
        return stat.S_ISDIR(getattr(self.status(path), "st_mode", 0))

    def real_path(self, path):
        # type: (str) -> str | None
        """The path with its links followed, or None if nothing is there."""
        return self.follow_links(path) if self.exists(path) else None

    def nearest_existing(self, path):
        # type: (str) -> str
        return path if self.exists(path) else self.nearest_existing(os.path.dirname(path) or "/")

    def free_bytes(self, path):
        # type: (str) -> int
        """The free space of the file system that holds this path, or would hold it."""
        usage = self.file_system(self.nearest_existing(path))
        return usage.f_bavail * usage.f_frsize

    def config_base(self):
        # type: () -> str
        """Clusters first installed as 3.0 keep their files in /etc/openshift."""
        if self.is_folder("/etc/openshift") and not self.is_folder("/etc/origin"):
            return "/etc/openshift"
        return "/etc/origin"

    def read_bytes(self, path):
        # type: (str) -> bytes | None
        """Return the file's content, or None if there is no such file."""
        try:
            # Opening a pipe or a device could block for ever.
            if not stat.S_ISREG(self.stat(path).st_mode):
                raise ProbeError("unreadable", "%s is not a regular file" % path)
            with self.open(path) as stream:
                content = stream.read(MAX_BYTES + 1)
        except EnvironmentError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR):
                return None
            raise ProbeError("unreadable", "%s cannot be read: %s" % (path, error.strerror))
        if len(content) > MAX_BYTES:
            raise ProbeError("too_large", "%s is larger than the limit of %d MiB" % (path, MAX_BYTES >> 20))
        return content

    def read_text(self, path):
        # type: (str) -> str | None
        content = self.read_bytes(path)
        return None if content is None else content.decode("utf-8-sig", "replace")

    def read_assignments(self, path):
        # type: (str) -> dict[str, str] | None
        """Read the NAME=value lines of a sysconfig file, etcd.conf or os-release."""
        text = self.read_text(path)
        if text is None:
            return None
        matches = (_ASSIGNMENT.match(line.strip()) for line in text.splitlines())
        return dict((match.group(1), _assigned(match.group(2))) for match in matches if match)

    def read_yaml(self, path):
        # type: (str) -> dict[str, Any] | None
        """Read a YAML mapping, such as master-config.yaml or a kubeconfig."""
        text = self.read_text(path)
        if text is None:
            return None
        # OpenShift accepts such tabs. The check host.yaml_tabs judges them.
        return parse_yaml(without_ending_tabs(text) if path.endswith(CONFIG_FILES) else text, path)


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
    """Remove the tabs at the end of each line, and before its comment."""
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
    """Like dig, but return only a scalar. A list or a dictionary in its place could carry secrets off the host."""
    value = dig(document, *keys)
    return None if value is None or isinstance(value, (dict, list)) else "%s" % (value,)
