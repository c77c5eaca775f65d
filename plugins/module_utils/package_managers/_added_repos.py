# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that the upgrade will write from openshift_additional_repos before it installs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_VALID_ID = re.compile(r"[A-Za-z0-9_.:-]+\Z")


def added_repos(entries, enabled_by_default, ids_on_host):
    # type: (Any, bool, list[str]) -> dict[str, dict[str, str]]
    """Return each repository's options, by id, as they would stand in a .repo file."""
    if not isinstance(entries or [], list):
        raise ProbeError("malformed", "openshift_additional_repos is not a list")
    repos = {}
    for number, entry in enumerate(entries or [], 1):
        given = entry.items() if isinstance(entry, dict) else []
        options = dict((key, _as_option(value)) for key, value in given if value is not None)
        repo_id = options.pop("id", "") or options.get("name", "")
        if not _VALID_ID.match(repo_id) or not options.get("baseurl"):
            problem = "entry %d of openshift_additional_repos needs a valid id and a baseurl" % number
            raise ProbeError("malformed", problem)
        options.setdefault("enabled", _as_option(enabled_by_default))
        options.setdefault("name", repo_id)
        # From 3.7 the upgrade uses an entry's name as its id, so it overwrites the repository with that id.
        repos[options["name"] if options["name"] in ids_on_host else repo_id] = options
    return repos


def _as_option(value):
    # type: (Any) -> str
    return " ".join(_as_option(item) for item in value) if isinstance(value, list) else "%s" % (value,)
