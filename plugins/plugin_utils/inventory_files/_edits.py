# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decides which lines of the inventory each finding's steps change, or why a person has to change them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import os
import re

from ._steps import ADD, LOCALHOST, MOVE, REMOVE, SET
from ._yaml import Yaml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._places import Place  # noqa: F401
    from ._site import Site  # noqa: F401
    from ._steps import Step  # noqa: F401

_EXTENSIONS = ("", ".yml", ".yaml", ".json")
_HOST_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*\Z")
_JINJA_OR_CONTROL = re.compile(r"(?<!\$)\{\{|\{[{%#]|\\[nru]")

_ELSEWHERE = "%s comes from %s, which the patch cannot change."
_NOT_EDITABLE = (
    "The patch leaves %s alone: it could not change that line safely without showing a comment, a secret or a "
    "variable of your own."
)
_NO_PLACE = "The patch finds no place for %s that it can show, and that `patch` is sure to find again."
_SHARED = "%s also sets %s for hosts that need no change."
_CONTESTED = "The findings need different values of %s in one place."
_NOT_TEXT = "The value for %s has characters that Ansible would not take as text."
_EMPTIES = "The change would leave an empty vars or hosts in %s, which Ansible 2.4 refuses."
_NOT_A_NAME = "The host's name has characters that Ansible would not take as a name."
_LACKING = "The patch does not set %s, which this change needs."

# Edits with one target are the same edit, or contradict each other.
Edit = collections.namedtuple("Edit", "target document changes")


class ByHand(Exception):
    def __init__(self, reason):
        # type: (str) -> None
        super(ByHand, self).__init__()
        self.reason = reason


class Editor:
    def __init__(self, site):
        # type: (Site) -> None
        self._site = site
        self._places = site.places
        self._new_files = {}  # type: dict[str, Yaml]

    def decide(self, findings):
        # type: (dict[int, Any]) -> tuple[dict[Any, list[Any]], dict[int, str]]
        """Return each file's changes, and the reasons of the findings that must be left out to make those possible."""
        steps = list(
            collections.OrderedDict.fromkeys(step for number in sorted(findings) for step in findings[number].steps)
        )
        self._alike = {}  # type: dict[Step, set[str]]
        self._is_own = {}  # type: dict[tuple[Step, Place], bool]
        for step in steps:
            self._alike.setdefault(_for_any_host(step), {LOCALHOST}).add(step.host)
        edits, reasons = collections.OrderedDict(), {}  # type: dict[Step, list[Edit]], dict[Step, str]
        for step in steps:
            try:
                edits[step] = self._edits(step)
            except ByHand as obstacle:
                reasons[step] = obstacle.reason
        changes, untidy = _by_document(edits)
        reasons.update(untidy)
        reasons.update(_contested(edits))
        is_set = set(step.name for step in edits if step.kind == SET)
        left_out = {}
        for number, finding in findings.items():
            own = [reasons[step] for step in finding.steps if step in reasons]
            own += [_LACKING % name for name in finding.needs if name not in is_set]
            if own:
                left_out[number] = own[0]
        return changes, left_out

    def _edits(self, step):
        # type: (Step) -> list[Edit]
        if step.kind in (ADD, MOVE):
            return self._grouping(step)
        winner = self._places.winner(step.name, step.subject)
        if winner is None and step.name in self._site.variables.get(step.subject, ()):
            raise ByHand(_ELSEWHERE % (step.name, self._site.source_of(step.name, step.subject)))
        if step.kind == REMOVE:
            return self._removal(step)
        if _JINJA_OR_CONTROL.search(step.as_json):
            raise ByHand(_NOT_TEXT % step.name)
        if step.host:
            return self._for_one_host(step, winner)
        if winner is None:
            return [self._added(step, "group", step.group, self._site.inventories)]
        places = self._places.reaching(step.name, step.subject) if step.is_for_all else [winner]
        return [_edit(place, step) for place in places] + self._repeats(step, winner)

    def _repeats(self, step, winner):
        # type: (Step, Place) -> list[Edit]
        """Edit the host's other lines too.

        A host in several groups often has the variable on each, and they should agree.
        """
        places = [place for place in self._places.reaching(step.name, step.subject) if place is not winner]
        own = [place for place in places if place.definition.is_of_host and place.hosts == {step.subject}]
        edits = [Edit(place, place.document, place.document.set(place.definition, step)) for place in own]
        return [edit for edit in edits if edit.changes]

    def _removal(self, step):
        # type: (Step) -> list[Edit]
        places = self._places.reaching(step.name, step.host) if step.host else self._places.anywhere(step.name)
        for place in places if step.host else ():
            if not self._concerns_no_other(step, place):
                raise ByHand(_SHARED % (place.in_words, step.name))
        return [_edit(place, step) for place in places]

    def _concerns_no_other(self, step, place):
        # type: (Step, Place) -> bool
        key = _for_any_host(step), place
        if key not in self._is_own:
            self._is_own[key] = place.hosts <= self._alike[key[0]]
        return self._is_own[key]

    def _for_one_host(self, step, winner):
        # type: (Step, Place | None) -> list[Edit]
        """Set a variable for one host. Its line outranks its groups, and its file in host_vars outranks its line."""
        if winner and self._concerns_no_other(step, winner):
            changes = winner.document.set(winner.definition, step)
            if changes:
                return [Edit(winner, winner.document, changes)] + self._repeats(step, winner)
        is_on_a_line = winner and winner.definition.is_of_host
        return [self._added(step, "host", step.host, [] if is_on_a_line else self._site.inventories)]

    def _added(self, step, kind, owner, inventories):
        # type: (Step, str, str, list[Any]) -> Edit
        documents = self._site.files_of(owner) + inventories[::-1]
        # Every inventory in the folder would read a new file of group_vars, whichever cluster it describes.
        if kind == "host" or self._site.programs:
            documents += filter(None, [self._new_file(kind, owner)])
        for document in documents:
            changes = (document.add_host_variable if kind == "host" else document.add_group_variable)(step)
            if changes:
                return Edit((step.name, kind, owner), document, changes)
        raise ByHand(_NO_PLACE % step.name)

    def _new_file(self, kind, owner):
        # type: (str, str) -> Yaml | None
        """None if the file would hide another from Ansible, which reads only one of each name."""
        base = "%s/%s_vars/%s" % (self._site.home, kind, owner)
        taken = any(os.path.lexists((base + ending).encode("utf-8")) for ending in _EXTENSIONS)
        if taken or "/" in owner or not self._site.home:
            return None
        if base not in self._new_files:
            self._new_files[base] = Yaml(base + ".yml", "", (), False)
        return self._new_files[base]

    def _grouping(self, step):
        # type: (Step) -> list[Edit]
        if not _HOST_NAME.match(step.host):  # The name may come from a host, as an etcd member's does.
            raise ByHand(_NOT_A_NAME)
        documents = self._site.inventories[::-1]
        if step.kind == MOVE:
            moves = [(each, each.move_host(step.host, step.group, step.old_group)) for each in documents]
            if any(changes for _each, changes in moves) and all(changes is not None for _each, changes in moves):
                return [Edit((step.host, step.group, each), each, changes) for each, changes in moves if changes]
        else:
            for document in sorted(documents, key=lambda each: not each.has_group(step.group)):
                changes = document.add_host(step.host, step.group)
                if changes:
                    return [Edit((step.host, step.group, document), document, changes)]
        raise ByHand(_NO_PLACE % ("%s in [%s]" % (step.host, step.group)))


def _for_any_host(step):
    # type: (Step) -> Step
    return step._replace(host=None, subject=None, group=None, is_for_all=None)


def _edit(place, step):
    # type: (Place, Step) -> Edit
    document = place.document
    changes = document.set(place.definition, step) if step.kind == SET else document.remove(place.definition)
    if not changes:
        raise ByHand(
            _ELSEWHERE % (step.name, "the vaulted file " + document.path)
            if document.is_vaulted
            else _NOT_EDITABLE % place.in_words
        )
    return Edit(place, document, changes)


def _by_document(edits):
    # type: (dict[Step, list[Edit]]) -> tuple[dict[Any, list[Any]], dict[Step, str]]
    """Each file's changes with those that they entail, and the steps that entail one that cannot be made."""
    changes = collections.OrderedDict()  # type: dict[Any, list[Any]]
    for edit in collections.OrderedDict((edit.target, edit) for each in edits.values() for edit in each).values():
        changes.setdefault(edit.document, []).extend(edit.changes)
    stuck = set()  # type: set[tuple[Any, Any]]
    for document, own in changes.items():
        tidying = document.tidying(own)
        own += sorted(filter(None, tidying.values()))
        stuck.update((document, change) for change, further in tidying.items() if not further)
    return changes, dict(
        (step, _EMPTIES % edit.document.path)
        for step, own in edits.items()
        for edit in own
        if any((edit.document, change) in stuck for change in edit.changes)
    )


def _contested(edits):
    # type: (dict[Step, list[Edit]]) -> dict[Step, str]
    wishes = {}  # type: dict[Any, set[Step]]
    for step, own in edits.items():
        for edit in own:
            wishes.setdefault(edit.target, set()).add(_for_any_host(step))
    return dict(
        (step, _CONTESTED % (step.name or step.host))
        for step, own in edits.items()
        if any(len(wishes[edit.target]) > 1 for edit in own)
    )
