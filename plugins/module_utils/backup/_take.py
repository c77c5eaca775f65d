# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Takes one host's backup. Its folder gets its name only when all of it has been read back."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import json
import os
import shutil
import signal

from ..host._files import as_bytes
from ..host._probe import ProbeError, or_error
from . import _host_files as host_files
from . import _layout as layout
from ._survey import Contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ._etcd import Etcd  # noqa: F401

OPENS_RPM_DATABASE = True

_LIST_RPMS = ["rpm", "--query", "--all", "--queryformat", "%{NAME} %{NAME}-%{VERSION}-%{RELEASE}.%{ARCH}\\n"]
_LIST_IMAGES = (["docker", "images", "--digests", "--no-trunc"], ["crictl", "images", "--digests", "--no-trunc"])
_SECONDS_FOR_IMAGES = 30


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    contents, final = Contents(context, request), "%s/%s" % (request["folder"], request["name"])
    os.umask(0o077)
    signal.signal(signal.SIGTERM, _unwind)
    try:
        folder = _Folder(context, final)
        try:
            manifest = _fill(folder, contents, request, context)
            os.rename(as_bytes(folder.path), as_bytes(final))
        finally:
            shutil.rmtree(as_bytes(folder.path), ignore_errors=True)
        if request["link"]:
            os.symlink(as_bytes(request["name"]), as_bytes(folder.path))
            os.rename(as_bytes(folder.path), as_bytes("%s/%s" % (request["folder"], request["link"])))
    except EnvironmentError as error:
        raise ProbeError("unwritable", "%s could not be written: %s" % (final, error.strerror))
    return manifest


def _unwind(*_ignored):
    # type: (*Any) -> None
    """An interrupted backup removes its folder too."""
    raise SystemExit(1)


def _fill(folder, contents, request, context):
    # type: (_Folder, Contents, dict[str, Any], Context) -> dict[str, Any]
    host_files.archive(context, contents.restored, folder.place_for(layout.CONFIG))
    host_files.archive(context, contents.kept, folder.place_for(layout.SYSTEM))
    folder.write("rpms.txt", [as_bytes(_rpms(context))])
    folder.write("images.txt", [as_bytes(_images(context))])
    etcd = None
    if contents.etcd:
        folder.place_for(layout.SNAPSHOT)
        etcd = contents.etcd.back_up(folder.path, folder.copy)
    folder.write(layout.SCRIPT, [as_bytes(request["script"])])
    folder.write("restore.env", [as_bytes(_values_for_script(contents.etcd, context))])
    files = folder.read_back()
    folder.write(layout.CHECKSUMS, [as_bytes("%s  %s\n" % (files[name]["sha256"], name)) for name in sorted(files)])
    manifest = dict(request["about"], schema=layout.SCHEMA, etcd=etcd, files=folder.read_back())
    folder.write(layout.MANIFEST, [as_bytes(json.dumps(manifest, indent=1, sort_keys=True, separators=(",", ": ")))])
    return dict(manifest, files=folder.read_back())  # The controller's copy includes the manifest.


def _rpms(context):
    # type: (Context) -> str
    output = context.run(_LIST_RPMS)
    if output.status != 0 or "error:" in output.stderr:
        raise ProbeError("unreadable", "the rpm database cannot be read")
    return "".join(sorted(output.stdout.splitlines(True)))


def _images(context):
    # type: (Context) -> str
    """List the host's images. The list is only for reference, so a runtime that is absent or stopped is no error."""
    outputs = [or_error(context.run, command, seconds=_SECONDS_FOR_IMAGES) for command in _LIST_IMAGES]
    return "".join(output.stdout for output in outputs if isinstance(output, tuple))


def _values_for_script(etcd, context):
    # type: (Etcd | None, Context) -> str
    values = {"RESTORED": " ".join(host_files.RESTORED)}
    if etcd:
        owner = context.stat(etcd.folder + "/member")
        values.update(etcd.values, DATA_DIR=etcd.folder, DATA_OWNER="%d:%d" % (owner.st_uid, owner.st_gid))
        values.update(zip(("CLIENT_URL", "CA_FILE", "CERT_FILE", "KEY_FILE"), [etcd.url] + etcd.login))
        values["EMBEDDED"] = "yes" if etcd.embedded else ""
    return "".join("%s='%s'\n" % (name, values[name].replace("'", "'\\''")) for name in sorted(values))


class _Folder:
    """The unfinished backup."""

    def __init__(self, context, final):
        # type: (Context, str) -> None
        self._context = context
        self._written = {}  # type: dict[str, str]
        self._read = {}  # type: dict[str, dict[str, Any]]
        self.path = final + layout.UNFINISHED
        if context.exists(final) or context.exists(self.path):
            raise ProbeError("place", "%s exists already. Is preflight_backup_dir shared with another host?" % final)
        os.makedirs(as_bytes(self.path))

    def place_for(self, name):
        # type: (str) -> str
        path = "%s/%s" % (self.path, name)
        if not self._context.exists(os.path.dirname(path)):
            os.makedirs(as_bytes(os.path.dirname(path)))
        return path

    def write(self, name, blocks):
        # type: (str, Iterable[bytes]) -> None
        digest = hashlib.sha256()
        with open(as_bytes(self.place_for(name)), "wb") as stream:
            for block in blocks:
                digest.update(block)
                stream.write(block)
        self._written[name] = digest.hexdigest()

    def copy(self, source, name):
        # type: (str, str) -> None
        with self._context.open(source) as stream:
            self.write(name, layout.blocks(stream))
        os.chmod(as_bytes(self.place_for(name)), self._context.stat(source).st_mode & 0o700)

    def read_back(self):
        # type: () -> dict[str, dict[str, Any]]
        """Flush each new file to disk and read it again. Return the manifest's entries of all files so far."""
        names = set(os.path.relpath(path, self.path) for path, _status in self._context.files_below(self.path))
        for name in names.difference(self._read):
            with self._context.open(self.place_for(name)) as stream:
                os.fsync(stream.fileno())
                entry = self._read[name] = layout.described(stream)
            if self._written.get(name, entry["sha256"]) != entry["sha256"]:
                raise ProbeError("unproved", "%s reads back differently from what was written" % name)
        return dict(self._read)
