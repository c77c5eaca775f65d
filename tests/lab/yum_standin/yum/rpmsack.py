"""The installed packages, with the habits of RHEL 7's Berkeley DB.

The database stays open after a query. Each reader is on record in its folder, and one that ends without closing it
stays on record as a stale lock. Python's own clean-up closes it, and so does SIGTERM, but neither SIGKILL nor os._exit.
"""

import atexit
import os
import signal
import subprocess

from .Errors import YumBaseError
from .packages import Package

_FOLDER = "/var/lib/rpm"


class RpmDatabase(object):
    def __init__(self):
        self._packages = self._lock = self._usual_handler = None
        atexit.register(self.close)

    def searchNames(self, names):
        self._open()
        if self._packages is None:
            command = ["rpm", "-qa", "--queryformat", "%{NAME} %{ARCH} %{EPOCHNUM} %{VERSION} %{RELEASE}\n"]
            rpm = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            output, errors = rpm.communicate()
            if b"error:" in errors:
                raise YumBaseError("The rpmdb cannot be opened")
            self._packages = [Package("installed", line.split()) for line in output.splitlines()]
        return [package for package in self._packages if package.name in names]

    def close(self):
        if self._lock == _own_lock():
            os.remove(self._lock)
            self._lock = None
            signal.signal(signal.SIGTERM, self._usual_handler)

    def _open(self):
        if self._lock is None and os.access(_FOLDER, os.W_OK):  # Other users read without locks.
            self._usual_handler = signal.signal(signal.SIGTERM, self._leave)
            self._lock = _own_lock()
            open(self._lock, "w").close()

    def _leave(self, *_signal):
        self.close()
        os._exit(1)


def _own_lock():
    return os.path.join(_FOLDER, "__db.reader.%d" % os.getpid())
