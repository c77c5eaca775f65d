# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the files that master-config.yaml names really are, among the folders that static pods may mount."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re

from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable  # noqa: F401

    from ..host._context import Context  # noqa: F401

# A step can write such a path into YAML or a pattern without escaping it.
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_-][A-Za-z0-9_.-]*)+\Z")

Link = TypedDict("Link", {"path": str, "target": str})
Place = TypedDict("Place", {"path": str, "exists": bool, "named_in": "str | None", "kept_in": "str | None"})


def locate(context, name, folders):
    # type: (Context, str, list[str]) -> Place
    """Return which of the folders holds the file's name, and which holds the target of its links.

    Either is None if it is not one of these folders.
    """
    path = os.path.normpath(os.path.join(context.config_base(), "master", name))
    real = context.real_path(path)
    named_in = next((folder for folder in folders if _is_within(path, folder)), None)
    # A mounted folder may itself be a link, which the mount follows.
    kept_in = next(
        (folder for folder in folders if real and _is_within(real, context.real_path(folder) or folder)), None
    )
    return {"path": path, "exists": real is not None, "named_in": named_in, "kept_in": kept_in}


def _is_within(path, folder):
    # type: (str, str) -> bool
    return (path + "/").startswith(folder + "/")


def links(context, texts, folders):
    # type: (Context, Iterable[tuple[str, str]], list[str]) -> dict[str, str | None]
    """The settings whose file is a link that leaves its folder, each with the folder in which it ends."""
    places = ((setting, locate(context, text, folders)) for setting, text in texts if text and ".." not in text)
    return dict(
        (setting, place["kept_in"])
        for setting, place in places
        if place["exists"] and place["named_in"] not in (None, place["kept_in"])
    )


def replaceable_link(context, name):
    # type: (Context, str) -> Link | None
    """Describe a link to a file that a copy can replace.

    A link inside a linked folder cannot be replaced, because the copy would land in that folder's target.
    """
    path, base = locate(context, name, [])["path"], context.config_base() + "/master"
    folder, target = os.path.dirname(path), context.real_path(path)
    is_in_place = _is_within(folder, base) and context.real_path(folder) == folder.replace(
        base, context.real_path(base) or base, 1
    )
    if not (target and is_in_place and _is_plain_file(context, path) and _is_plain_file(context, target)):
        return None
    return {"path": path, "target": target}


def place_for_copy(context, path):
    # type: (Context, str) -> str | None
    """Return an unused path in a folder that the pods mount.

    It repeats the file's whole path, so that no two copies collide.
    """
    copy = context.config_base() + "/master/copied" + path
    return copy if _is_plain_file(context, path) and not context.exists(copy) and not context.is_link(copy) else None


def _is_plain_file(context, path):
    # type: (Context, str) -> bool
    return len(path) <= 300 and bool(_PLAIN_PATH.match(path)) and context.is_file(path)
