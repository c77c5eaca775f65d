"""Record, for each release, the commits that fix the upgrade's own tasks, and the first build that has each."""

import argparse
import re
import subprocess
from itertools import pairwise
from pathlib import Path

from plugins.plugin_utils.basics._knowledge import FOLDER
from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import dotted, numbers
from tests.upstream.tracing.clone import opened

RECORD = FOLDER / "shared" / "fixes.ini"
_PATHS = ["playbooks/*/upgrades/*", "playbooks/*/private/upgrade*", "roles/*/tasks/upgrade*", "roles/*_upgrade/*"]
_FIX = re.compile(r"(?i)\b(fix\w*|bug|bz ?\d*|bugzilla|ensure|correct|retry|don't|do not)\b")
_NO_FIX = re.compile(r"(?i)^revert|lint|typo|whitespace|trailing|readme|\bdocs?\b|deprecat|glusterfs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.upstream.fixes", description=__doc__)
    parser.add_argument("clone", type=Path, help="a full clone, with its tags; it is only read")
    folder = parser.parse_args().clone
    lines = ["# Written by `python -m tests.upstream.fixes`. Each line has a build, and the fixes that it first had."]
    with opened(folder) as clone:
        tags = clone.tags()
        for release, about in RELEASES.items():
            own = [tag for tag in tags if about.first_build <= numbers(tag.name) <= about.last_build]
            own = own[max(0, sum(numbers(tag.name) == about.first_build for tag in own) - 1) :]  # No pre-releases.
            pending = _fixes(folder, own[0].commit, own[-1].commit)
            lines += ["", f"[fixes {dotted(release)}]", "commits ="]
            for before, tag in pairwise(own):
                new = (
                    [commit for commit in clone.history(tag.commit, before.commit) if commit in pending]
                    if pending
                    else []
                )
                pending -= set(new)
                lines += [" ".join(["   ", dotted(numbers(tag.name)), *(commit[:10] for commit in new)])] * bool(new)
    RECORD.write_text("\n".join(lines) + "\n", "utf-8")


def _fixes(folder: Path, first: str, last: str) -> set[str]:
    """A commit counts by its message, so the choice is a rough one."""
    log = ["git", "-C", str(folder), "log", "--no-merges", "-z", "--format=%H %B", f"{first}..{last}", "--", *_PATHS]
    commits = (each.split(" ", 1) for each in subprocess.check_output(log, text=True).split("\0") if each)
    return {commit for commit, text in commits if _FIX.search(text) and not _NO_FIX.search(text.partition("\n")[0])}


if __name__ == "__main__":
    main()
