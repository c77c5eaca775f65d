"""Evaluates the trace of a range, and writes the edges that it finds into the range's section."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from plugins.plugin_utils.basics._knowledge import Section
from plugins.plugin_utils.releases._versions import Version, dotted, numbers

from .clone import Clone, Tag
from .edges import find_edges
from .search import Clause

TAGS = Path(__file__).with_name("tags.json")

Fields = Mapping[str, list[str]]

_RECORDED_FIELDS = re.compile(r"\n(edges|digest) =.*(\n .*)*")


def alternatives(fields: Fields) -> list[list[str]]:
    """A build has the behaviour if all clauses under ``trace`` hold, or all under ``or``."""
    return [fields[key] for key in ("trace", "or") if key in fields]


def digest(fields: Fields) -> str:
    """Ties the edges to the trace that gave them, so that the tests see an edit of either without a clone."""
    return hashlib.sha256(json.dumps([alternatives(fields), fields.get("edges")]).encode()).hexdigest()[:8]


def is_current(fields: Fields) -> bool:
    return fields.get("digest") == [digest(fields)]


def traced(clone: Clone, tags: Sequence[Tag], fields: Fields) -> list[str]:
    """The lines of the field ``edges``."""
    traces = [[Clause(clone, text) for text in clauses] for clauses in alternatives(fields)]

    def holds(tree: str, release: Version) -> bool:
        return any(all(clause.holds(tree, release) for clause in clauses) for clauses in traces)

    return find_edges(clone, tags, holds)


def save(section: Section, edges: list[str]) -> None:
    """Replaces the section's edges and digest, and leaves the rest of its file as it is."""
    lines = "".join("\n    " + edge for edge in edges) if edges[1:] else " " + edges[0]
    recorded = f"\nedges ={lines}\ndigest = {digest({**section.fields(), 'edges': edges})}"
    kept = _RECORDED_FIELDS.sub("", section.body)
    end = re.search(r"(\n(#.*)?)*\Z", kept).start()  # A comment at the end is about the next section.
    heading, text = f"[range {section.name}]", section.path.read_text("utf-8")
    section.path.write_text(text.replace(heading + section.body, heading + kept[:end] + recorded + kept[end:]), "utf-8")


def tags_by_release(tags: Sequence[Tag]) -> dict[str, dict[str, object]]:
    names: dict[str, list[str]] = {}
    for tag in tags:
        names.setdefault(dotted(numbers(tag.name)[:2]), []).append(tag.name)
    return {release: {"first": each[0], "last": each[-1], "tags": len(each)} for release, each in names.items()}
