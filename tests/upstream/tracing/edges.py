"""The tags between which a behaviour starts or ends, and the commit that did it."""

import itertools
from collections.abc import Callable, Sequence

from plugins.plugin_utils.releases._versions import Version, numbers

from .clone import Clone, Tag

Holds = Callable[[str, Version], bool]  # Of a tree, read as a build of a release.


def find_edges(clone: Clone, tags: Sequence[Tag], holds: Holds) -> list[str]:
    """Pre-releases and re-tags share one build number. The last of them stands for the build."""
    builds = [numbers(tag.name) for tag in tags]
    states = [holds(tag.tree, build[:2]) for tag, build in zip(tags, builds)]
    edges, state = [], False
    for _, alike in itertools.groupby(range(len(tags)), builds.__getitem__):
        *_, last = alike
        if states[last] == state:
            continue
        state = states[last]
        before = next((index for index in reversed(range(last)) if states[index] != state), None)
        if before is None:
            edges.append(f"starts with {tags[0].name}")
        else:
            pair = tags[before], tags[before + 1]
            verb = "starts" if state else "ends"
            edges.append(f"{verb} between {pair[0].name} and {pair[1].name}, {_cause(clone, *pair, holds)}")
    return edges


def _cause(clone: Clone, before: Tag, after: Tag, holds: Holds) -> str:
    suspects = (
        ("by", after, [before.commit]),
        # Tags on two branches: the change may be one that only the earlier tag's branch received.
        ("which lacks", before, [after.commit]),
        # A release's playbooks are written while the release before it is still being tagged.
        ("by", after, []),
    )
    changes = ((words, _change(clone, tag, clone.history(tag.commit, *known), holds)) for words, tag, known in suspects)
    return next(f"{words} {commit[:10]}" for words, commit in changes if commit)


def _change(clone: Clone, tag: Tag, commits: Sequence[str], holds: Holds) -> str | None:
    """The newest of the commits that answers as the tag does, while its parent does not."""
    release = numbers(tag.name)[:2]
    wanted = holds(tag.tree, release)

    def agrees(commit: str) -> bool:
        return holds(clone.commit(commit).tree, release) == wanted

    merge = None
    for commit in filter(agrees, commits):
        parents = [agrees(parent) for parent in clone.commit(commit).parents]
        if not parents:  # Upstream merged other histories in, and their first commits changed nothing.
            continue
        if not any(parents):
            return commit
        if not parents[0]:  # A merge will do if no one commit of its branch made the change.
            merge = merge or commit
    return merge
