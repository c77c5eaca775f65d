"""Whether a tree of upstream's has a behaviour: the clauses of a trace, evaluated."""

import fnmatch
import re
from functools import cache

from plugins.plugin_utils.releases._versions import Version

from .clone import Clone

_CLAUSE = re.compile(r"(\S+) (has|lacks) (.+)")
_BRACES = re.compile(r"\{([^{}]*)\}")
_RELEASE_FOLDER = re.compile(r"(?:v3_\d+_to_)?v3_(\d+)")

Glob = tuple[str, ...]


class Clause:
    """``FILES has PATTERN``: one of the files matches. ``FILES lacks PATTERN``: none does."""

    def __init__(self, clone: Clone, text: str) -> None:
        parts = _CLAUSE.fullmatch(text)
        if not parts:
            raise ValueError(f"Not of the form 'FILES has PATTERN' or 'FILES lacks PATTERN': {text}")
        self._clone = clone
        self._globs = [tuple(glob.split("/")) for glob in _expanded(parts[1])]
        self._wanted = parts[2] == "has"
        self._pattern = re.compile(parts[3], re.MULTILINE)
        # Neighbouring tags share nearly all their folders and files.
        self._in_folder = cache(self._search_folder)
        self._in_file = cache(lambda blob: bool(self._pattern.search(clone.text(blob))))

    def holds(self, tree: str, release: Version) -> bool:
        # The root differs in every commit, so its answer is not worth keeping.
        return any(self._search_folder(tree, glob, release) for glob in self._globs) == self._wanted

    def _search_folder(self, tree: str, glob: Glob, release: Version) -> bool:
        folder, step, rest = self._clone.folder(tree), glob[0], glob[1:]
        if not rest:
            return any(map(self._in_file, _named(folder.files, step)))
        if step == "**":
            below = (self._in_folder(child, glob, release) for child in folder.folders.values())
            return self._search_folder(tree, rest, release) or any(below)
        children = _of_release(folder.folders, release) if step == "$release" else _named(folder.folders, step)
        return any(self._in_folder(child, rest, release) for child in children)


def _expanded(glob: str) -> list[str]:
    braces = _BRACES.search(glob)
    if not braces:
        return [glob]
    variants = [glob[: braces.start()] + choice + glob[braces.end() :] for choice in braces[1].split(",")]
    return list(dict.fromkeys(each for variant in variants for each in _expanded(variant)))


def _named(entries: dict[str, str], step: str) -> list[str]:
    if "*" in step:
        return [entries[name] for name in fnmatch.filter(entries, step)]
    return [entries[step]] if step in entries else []


def _of_release(folders: dict[str, str], release: Version) -> list[str]:
    """The release's own playbooks, such as v3_9. Its first tags have none yet, and answer with the newest before."""
    minors = {match[0]: int(match[1]) for match in map(_RELEASE_FOLDER.fullmatch, folders) if match}
    newest = max((minor for minor in minors.values() if minor <= release[1]), default=None)
    return [folders[name] for name, minor in minors.items() if minor == newest]
