"""Loads every enabled plugin that is not ruled out by name. Hooks get the YumBase and their own settings."""

import glob
import imp
import os

from . import config

TYPE_CORE = 0


class PluginYumExit(Exception):
    pass


class YumPlugins(object):
    def __init__(self, base, searchpath, types=None, pluginconfpath=None, disabled=()):
        self._base = base
        self._loaded = []
        for path in sorted(path for folder in searchpath for path in glob.glob(os.path.join(folder, "*.py"))):
            name = os.path.basename(path)[: -len(".py")]
            settings = None if name in disabled else _settings_if_enabled(name, pluginconfpath)
            if settings:
                self._loaded.append((imp.load_source(name, path), settings))

    def run(self, slot):
        for module, settings in self._loaded:
            if hasattr(module, slot + "_hook"):
                getattr(module, slot + "_hook")(self._base, settings)


def _settings_if_enabled(name, folders):
    for path in filter(os.path.exists, (os.path.join(folder, name + ".conf") for folder in folders)):
        settings = config.read_file(path, {})
        return settings if config.options(settings, "main", {"enabled": False})["enabled"] else None
    return None
