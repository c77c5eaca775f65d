# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decides which places of the inventory a step changes, or why none can be changed for the user."""

import json
import re
from typing import Any, Dict, List, NamedTuple, Optional, Sequence, Set, Tuple, Union

from ..basics import _steps as steps
from ._origins import Origins, Place, listing_in


class Wish(NamedTuple):
    step: steps.InventoryStep
    host: str  # The finding's, or the first master.
    is_set: bool  # Whether Ansible gives that host the variable today.


class Edit(NamedTuple):
    step: steps.InventoryStep
    place: Optional[Place]  # None: it is added.


_FROM_EXTRA = "{0} comes from -e, so it has to be changed on the command line, or in the file that -e names."
_UNREAD = "{0} comes from {1}, which the patch cannot change."
_NOT_EDITABLE = "{0}:{1} may hold a secret, or has a form that the patch leaves alone."
_SHARED = "{0}:{1} also concerns hosts that need no change."
_CONTESTED = "The hosts need different values of {0}."
_NOT_TEXT = "The value for {0} has characters that Ansible would not take as text."


def decide(origins: Origins, wishes: Sequence[Wish]) -> List[Union[List[Edit], str]]:
    """For each wish its edits, or the reason why a person has to make them."""
    hosts: Dict[str, Set[str]] = {}
    for wish in wishes:
        hosts.setdefault(_but_for_the_host(wish.step), set()).add(_host_of(wish))
    outcomes = [_decide(origins, wish, hosts[_but_for_the_host(wish.step)]) for wish in wishes]
    values: Dict[Any, Set[str]] = {}
    for edit in (edit for outcome in outcomes if not isinstance(outcome, str) for edit in outcome):
        values.setdefault(target_of(edit), set()).add(_but_for_the_host(edit.step))
    return [
        _CONTESTED.format(wish.step[0])
        if not isinstance(outcome, str) and any(len(values[target_of(edit)]) > 1 for edit in outcome)
        else outcome
        for wish, outcome in zip(wishes, outcomes)
    ]


def target_of(edit: Edit) -> Tuple[Any, ...]:
    """Edits with one target are one edit, or contradict each other."""
    step = edit.step
    if isinstance(step, (steps.AddToGroup, steps.MoveToGroup)):
        return (step.host, step.group)
    return (step.name, edit.place or step.host or getattr(step, "group", None))


def _host_of(wish: Wish) -> str:
    return wish.step.host or wish.host


def _but_for_the_host(step: steps.InventoryStep) -> str:
    return repr((type(step), step[:2] if isinstance(step, steps.SetVariable) else step._replace(host="")))


def _decide(origins: Origins, wish: Wish, alike: Set[str]) -> Union[List[Edit], str]:
    step = wish.step
    if isinstance(step, steps.AddToGroup):
        return [Edit(step, None)]
    if isinstance(step, steps.MoveToGroup):
        if origins.sets_variables(step.old_group):
            return f"[{step.old_group}] has variables of its own, which the host would lose."
        places = origins.places(listing_in(step.old_group), step.host)
        return _edits(step, places) if places else _UNREAD.format(step.host, "a child group or a script")
    places = origins.places(step.name, _host_of(wish))
    if step.name in origins.extra:
        return _FROM_EXTRA.format(step.name)
    if wish.is_set and not places:
        return _UNREAD.format(step.name, origins.in_words(step.name, _host_of(wish)))
    own = [place for place in places if step.host is None or origins.reach(place) <= alike]
    if isinstance(step, steps.SetVariable):
        return _setting(step, places, own)
    if places and places[-1] not in own:
        return _SHARED.format(*places[-1])
    return _edits(step, own if step.host else origins.all_places(step.name))


def _setting(step: steps.SetVariable, places: List[Place], own: List[Place]) -> Union[List[Edit], str]:
    if re.search(r"(?<!\$)\{\{|\{[{%#]|\\[nru]", json.dumps(step.value)):
        return _NOT_TEXT.format(step.name)
    if step.host:
        # A line for the host alone outranks a group's and an earlier line's.
        return _edits(step, places[-1:]) if places and places[-1] in own and places[-1].editable else [Edit(step, None)]
    if step.group == "all":
        places = [place for place in places if place.group == "all"]
    return _edits(step, places) if places else [Edit(step, None)]


def _edits(step: steps.InventoryStep, places: Sequence[Place]) -> Union[List[Edit], str]:
    stuck = [place for place in places if not place.editable]
    return _NOT_EDITABLE.format(*stuck[0]) if stuck else [Edit(step, place) for place in places]
