"""The files of tests/upstream/traces/, and what they say of a declared range."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import Builds, Version, dotted, numbers

from .clone import Clone, Tag
from .edges import Edge, find_edges
from .search import Clause

TRACES = Path(__file__).parents[1] / "traces"
TAGS = "tags.yml"

Entry = dict[str, Any]


def load(path: Path) -> dict[str, Entry]:
    return yaml.load(path.read_text(), yaml.CSafeLoader) if path.exists() else {}


def save(path: Path, entries: dict[str, Entry]) -> None:
    path.write_text("\n".join(yaml.safe_dump({name: entries[name]}, sort_keys=False, width=999) for name in entries))


def alternatives(entry: Entry) -> list[list[str]]:
    """A build has the behaviour if all clauses under ``trace`` hold, or all under ``or``."""
    return [entry[key] for key in ("trace", "or") if key in entry]


def digest(entry: Entry) -> str:
    """Ties the edges to the trace that gave them, so that an edit of either shows without a clone."""
    return hashlib.sha256(json.dumps([alternatives(entry), entry.get("edges")]).encode()).hexdigest()[:8]


def recorded(clone: Clone, tags: Sequence[Tag], entry: Entry) -> Entry:
    traces = [[Clause(clone, text) for text in clauses] for clauses in alternatives(entry)]

    def holds(tree: str, release: Version) -> bool:
        return any(all(clause.holds(tree, release) for clause in clauses) for clauses in traces)

    entry = {**entry, "edges": [str(edge) for edge in find_edges(clone, tags, holds)]}
    return {**entry, "digest": digest(entry)}


def tags_by_release(tags: Sequence[Tag]) -> dict[str, Entry]:
    names: dict[str, list[str]] = {}
    for tag in tags:
        names.setdefault(dotted(numbers(tag.name)[:2]), []).append(tag.name)
    return {release: {"first": each[0], "last": each[-1], "tags": len(each)} for release, each in names.items()}


def entries_by_name() -> dict[str, Entry]:
    topics = [path for path in sorted(TRACES.glob("*.yml")) if path.name != TAGS]
    return {name: entry for path in topics for name, entry in load(path).items()}


def edges_of(entry: Entry) -> list[Edge]:
    return [Edge.parse(line) for line in entry["edges"]]


def has_behaviour(build: Version, edges: Sequence[Edge]) -> bool:
    passed = [edge.starts for edge in edges if numbers(edge.after) <= build]
    return bool(passed) and passed[-1]


def sides(edges: Sequence[Edge]) -> list[Version]:
    """The builds before and after each edge. Before an edge inside one build number comes an earlier number."""
    return sorted({build for edge in edges if edge.before for build in (_build_before(edge), numbers(edge.after))})


def disagreements(builds: Builds, edges: Sequence[Edge], releases: dict[str, Entry]) -> list[Version]:
    """The builds at which a range and its record differ.

    Both are constant between their edges, so it is enough to try each side of each edge, and each release's ends.
    """
    spans = [(numbers(release["first"]), numbers(release["last"])) for release in releases.values()]
    gaps = [(numbers(edge.before), numbers(edge.after)) for edge in edges if edge.before]
    builds_to_try = {*sides(edges), *builds.edges(), *(end for span in spans for end in span)}
    return sorted(
        build
        for build in builds_to_try
        if any(first <= build <= last for first, last in spans)
        and not any(before < build < after for before, after in gaps)
        and (build in builds) != has_behaviour(build, edges)
    )


def faults(ranges: dict[str, Builds], entries: dict[str, Entry], releases: dict[str, Entry]) -> Iterator[str]:
    for name, builds in ranges.items():
        if name not in entries:
            yield f"{name} has no trace"
        elif disagreements(builds, edges_of(entries[name]), releases):
            yield f"{name} is {builds}, the tags say {as_source(edges_of(entries[name]), releases)}"


def as_source(edges: Sequence[Edge], releases: dict[str, Entry]) -> str:
    """The range as the record has it, written as in releases/."""
    firsts, ranges = {numbers(tags["first"]): release for release, tags in releases.items()}, []
    for edge in edges:
        after = numbers(edge.after)
        if edge.starts:
            ranges.append((firsts.get(after, dotted(after)) if edge.before else "") + "-")
        else:
            last = dotted(_build_before(edge)[:2] if after in firsts else _build_before(edge))
            ranges[-1] = last if ranges[-1] == last + "-" else ranges[-1] + last
    return "Builds({})".format(", ".join(json.dumps("3.2-" if text == "-" else text) for text in ranges))


def _build_before(edge: Edge) -> Version:
    before, after = numbers(edge.before), numbers(edge.after)
    if before < after:
        return before
    if after[-1]:  # A re-tag.
        return after[:-1] + (after[-1] - 1,)
    return max(release.last_build for release in RELEASES.values() if release.last_build < after)
