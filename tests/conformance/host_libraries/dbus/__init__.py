"""As much of D-Bus as the builds up to 3.7 use, to ask systemd about a unit. Python 2.7."""

import subprocess


class SystemBus(object):
    def get_object(self, _service, path):
        return path


class Interface(object):
    def __init__(self, unit, dbus_interface):
        self._unit = unit

    def GetUnit(self, name):
        return name

    def Get(self, _interface, name):
        lines = subprocess.check_output(["systemctl", "show", self._unit]).splitlines()
        return dict(line.split("=", 1) for line in lines)[name]
