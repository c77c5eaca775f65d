# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The plugins that make or rewrite repositories. None is ever loaded: they log in, write, or ask cloud metadata."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import os
import re

from ..host._files import Files
from ..host._ini import ini_sections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._package_manager import PackageManager  # noqa: F401

RHN = "rhnplugin"

_RHN_REGISTRATION = "/etc/sysconfig/rhn/systemid"
_RHN_OPTIONS = ("enabled", "exclude", "includepkgs", "priority", "skip_if_unavailable")
# By plugin, the option or the part of a URL that marks its repositories.
_OPTIONS = {"susemanagerplugin": "susemanager_token", "s3iam": "s3_enabled"}
_URLS = {"amazon-id": r"\bREGION\b|\.aws\.ce\.redhat\.com\b", "cob": r"\.amazonaws\.com\b"}
# These touch URLs too, but a repository works without them.
_DISPENSABLE = ("fastestmirror", "local", "subscription-manager", "tmprepo")
_SETS_UP_REPOS = re.compile(r"^def (init|prereposetup|postreposetup)_hook\b", re.MULTILINE)
_TOUCHES_URLS = re.compile(r"baseurl|mirrorlist|http_headers|YumRepository")


class Plugins:
    """The plugins that the host's own package manager would load."""

    def __init__(self, manager):
        # type: (PackageManager) -> None
        self._manager = manager
        self._sources = {}  # type: dict[str, str]
        self._channels = []  # type: list[str]
        for folder in manager.plugin_folders:
            for path in glob.glob(os.path.join(folder, "*.py")):
                name = os.path.basename(path)[: -len(".py")]
                if self._settings(name).get("main", {}).get("enabled", "").lower() in ("1", "yes", "true", "on"):
                    self._sources[name] = path

    def add_channels(self):
        # type: () -> None
        """Add the repositories that rhnplugin listed last time.

        If it left no list, add one that is named after the plugin.
        """
        if RHN not in self._sources or not os.path.exists(_RHN_REGISTRATION):
            return
        lists = [Files().read_text(os.path.join(folder, RHN + ".repos")) for folder in self._manager.host_folders]
        listed = next((re.findall(r"^[\w.:-]+", text, re.MULTILINE) for text in lists if text is not None), [RHN])
        self._channels = sorted(set(listed) - {repo.id for repo in self._manager.repos()})
        settings = self._settings(RHN)
        for channel in self._channels:
            given = dict(settings["main"], **settings.get(channel, {}))
            options = dict((name, given[name]) for name in _RHN_OPTIONS if name in given)
            self._manager.put_repo(channel, dict(options, name=channel))

    def needed_by(self, repo):
        # type: (Any) -> str | None
        """The plugin without which this repository cannot be reached."""
        if repo.id in self._channels:
            return RHN
        urls = list(repo.baseurl or []) + [repo.mirrorlist or ""]
        names = [name for name, pattern in _URLS.items() if any(re.search(pattern, url) for url in urls)]
        names += [name for name, option in _OPTIONS.items() if repo.cfg.has_option(repo.id, option)]
        return next((name for name in sorted(names) if name in self._sources), None)

    def suspect(self):
        # type: () -> str | None
        """Return an unknown plugin through which the host may reach a repository that refuses the probe."""
        others = set(self._sources).difference([RHN], _OPTIONS, _URLS, _DISPENSABLE)
        return next((name for name in sorted(others) if _rewrites(Files().read_text(self._sources[name]) or "")), None)

    def _settings(self, name):
        # type: (str) -> dict[str, dict[str, str]]
        texts = (
            Files().read_text(os.path.join(folder, name + ".conf")) for folder in self._manager.plugin_settings_folders
        )
        return ini_sections(next((text for text in texts if text is not None), None))


def _rewrites(source):
    # type: (str) -> bool
    return bool(_SETS_UP_REPOS.search(source) and _TOUCHES_URLS.search(source))
