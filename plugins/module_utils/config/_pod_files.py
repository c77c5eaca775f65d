# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the files that master-config.yaml names really are, among the folders that static pods may mount."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..host._files import config_base, real_path
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable  # noqa: F401

Place = TypedDict("Place", {"path": str, "exists": bool, "named_in": "str | None", "kept_in": "str | None"})


def locate(name, folders):
    # type: (str, list[str]) -> Place
    """The folder that a file's name points into, and the one in which its links end. None for any other."""
    path = os.path.normpath(os.path.join(config_base(), "master", name))
    real = real_path(path)
    named_in = next((folder for folder in folders if _is_within(path, folder)), None)
    # A mounted folder may itself be a link, which the mount follows.
    kept_in = next((folder for folder in folders if real and _is_within(real, real_path(folder) or folder)), None)
    return {"path": path, "exists": real is not None, "named_in": named_in, "kept_in": kept_in}


def _is_within(path, folder):
    # type: (str, str) -> bool
    return (path + "/").startswith(folder + "/")


def links(texts, folders):
    # type: (Iterable[tuple[str, str]], list[str]) -> dict[str, str | None]
    """The settings whose file is a link that leaves its folder, each with the folder in which it ends."""
    places = ((setting, locate(text, folders)) for setting, text in texts if text and ".." not in text)
    return dict(
        (setting, place["kept_in"])
        for setting, place in places
        if place["exists"] and place["named_in"] not in (None, place["kept_in"])
    )
