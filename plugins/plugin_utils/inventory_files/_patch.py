# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""inventory.patch: the edits as a unified diff."""

import re
from typing import Dict, Iterator, List, Sequence, Tuple

from ..basics import _steps as steps
from ..basics._step_words import in_words
from ._document import Document, Entry
from ._edits import Edit, target_of
from ._origins import relative
from ._sources import File, Sources

_CONTEXT = 2
# The only lines that may be shown unchanged. A comment may hold an old password, and a site's own variable anything.
_SETTING = r"(openshift_\w+|os_\w+|ansible_(ssh_)?user|ansible_become|deployment_type)(=|: +)[\w./\"'-]*"
_HARMLESS = re.compile(rf"\s*(|---|\[[\w:-]+\]|[\w.-]+:|{_SETTING}|[\w\[\]:-]+(\.[\w-]+)+( +{_SETTING})*)\s*")

Change = Tuple[int, int, List[str]]


def render(sources: Sources, root: str, edits: Sequence[Edit]) -> str:
    entries: Dict[Tuple[str, int, object], List[Tuple[File, Entry]]] = {}
    for file, entry, _layer in sources.by_precedence():
        entries.setdefault((relative(file.path, root), entry.line + 1, entry.name), []).append((file, entry))
    unplaced = []
    for edit in sorted({target_of(edit): edit for edit in edits}.values(), key=_turn):
        name = getattr(edit.step, "name", None)
        made = (
            [_change(*each, edit.step) for each in entries[(*edit.place[:2], name)]]
            if edit.place
            else [_add(sources, edit.step)]
        )
        if not all(made):
            unplaced.append(f"# By hand, as no file has a place for it: {ascii(in_words(edit.step))[1:-1]}\n")
    return "".join(unplaced + [line for _layer, file in sources.files for line in _diff(file, root)])


def _turn(edit: Edit) -> int:
    """Additions come first, so that no mapping is taken for empty, and a host that moves takes its edits along."""
    return 2 if isinstance(edit.step, steps.MoveToGroup) else 1 if edit.place else 0


def _change(file: File, entry: Entry, step: steps.InventoryStep) -> bool:
    if isinstance(step, steps.MoveToGroup):
        return file.move_host(entry, step.group)
    if isinstance(step, steps.SetVariable):
        file.set(entry, step.value)
    else:
        file.remove(entry)
    return True


def _add(sources: Sources, step: steps.InventoryStep) -> bool:
    """In the file that counts most, among those that already have such things."""
    files = [file for _layer, file in reversed(sources.files)]
    if isinstance(step, steps.AddToGroup):
        return any(file.add_host(step.group, step.host) for file in files)
    if not isinstance(step, steps.SetVariable):
        return False
    kind, owner = ("host", step.host) if step.host else ("group", step.group)

    def add(file: File) -> bool:
        return (file.add_host_variable if step.host else file.add_group_variable)(owner, step.name, step.value)

    if any(map(add, files)):
        return True
    new = sources.new_file(kind, owner)
    return bool(new and add(new))


def _diff(file: Document, root: str) -> Iterator[str]:
    changes, name = _joined(file.changes()), _quoted(relative(file.path, root))
    if changes:
        yield f"--- {name if file.lines else '/dev/null'}\n+++ {name}\n"
    shift = 0
    for number, (start, end, new) in enumerate(changes):
        floor = (changes[number - 1][1] + start + 1) // 2 if number else 0
        ceiling = (end + changes[number + 1][0]) // 2 if number + 1 < len(changes) else len(file.lines)
        around = _context(file, start, end, min(_CONTEXT, start - floor, ceiling - end))
        before, after = file.lines[start - around : start], file.lines[end : end + around]
        old_range, new_range = (
            _range(start - around, end - start + 2 * around),
            _range(start - around + shift, len(new) + 2 * around),
        )
        yield f"@@ -{old_range} +{new_range} @@\n"
        for sign, lines in ((" ", before), ("-", file.lines[start:end]), ("+", new), (" ", after)):
            for line in lines:
                yield sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
        shift += len(new) - (end - start)


def _joined(changes: Sequence[Change]) -> List[Change]:
    joined: List[Change] = []
    for start, end, new in changes:
        if joined and joined[-1][1] == start:
            joined[-1][2].extend(new)
            joined[-1] = (joined[-1][0], end, joined[-1][2])
        else:
            joined.append((start, end, list(new)))
    return joined


def _context(file: Document, start: int, end: int, most: int) -> int:
    """As many lines before as after: patch takes a lopsided hunk for one at the file's edge."""
    for count in range(most):
        for line in (start - count - 1, end + count):
            if not _HARMLESS.fullmatch(file.lines[line]) or file.may_hold_a_secret(line, line):
                return count
    return most


def _range(start: int, length: int) -> str:
    return f"{start + bool(length)},{length}"


def _quoted(path: str) -> str:
    if re.fullmatch(r"[\w./@+-]+", path, re.ASCII):
        return path
    raw = path.encode("utf-8", "surrogateescape")
    return (
        '"' + "".join(chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in raw) + '"'
    )
