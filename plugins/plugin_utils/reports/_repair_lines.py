# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the repair mends, and the commands that carry it out."""

from shlex import quote
from typing import Any, List, Mapping, Tuple

from ..basics._words import count, listed
from ..judge._commands import DISRUPTIVE, PLAYBOOK, shell_line

UNDO, PATCH = "undo.yml", "inventory.patch"
WARNINGS = "warnings"  # This tag selects the steps of every warning.


def repair_summary(repair: Mapping[str, Any]) -> str:
    if not repair["blocking"]:
        return "The repair has steps for warnings."
    shares = [
        f"{repair[key]} by {name}" for key, name in (("by_playbook", PLAYBOOK), ("by_patch", PATCH)) if repair[key]
    ]
    text = f"The repair fixes {repair['fixed']} of {count(repair['blocking'], 'blocking finding')}"
    rest = (
        f" {repair['by_hand']} {'needs' if repair['by_hand'] == 1 else 'need'} a person." if repair["by_hand"] else ""
    )
    return text + (f": {listed(shares)}." if shares else ".") + rest


def repair_commands(repair: Mapping[str, Any], folder: str = "") -> List[Tuple[str, str]]:
    """Each with a word for its purpose. Without ``folder``, they name the files as from inside the report's."""

    def path(name: str) -> str:
        whole = f"{folder}/{name}" if folder else name
        return "~/" + quote(whole[2:]) if whole.startswith("~/") else quote(whole)

    commands = []
    if repair["playbook_blockers"] or repair["warnings"]:
        start = shell_line(["ansible-playbook", *repair["options"]]) + " "
        run, mends_blockers = start + path(PLAYBOOK), repair["playbook_blockers"]
        first = run if mends_blockers else run + " --tags warnings"
        commands += [("Try", first + " --check --diff"), ("Repair", first)]
        commands += [("Disrupt", f"{run} -e {DISRUPTIVE}=true")] * bool(repair["disruptive"])
        commands += [("Warnings", run + " --tags warnings")] * bool(repair["warnings"] and mends_blockers)
        commands.append(("Undo", start + path(UNDO)))
    if repair["patch_dir"]:
        # Without the dry run, patch would apply the hunks that still fit a changed file, and reject the others.
        start = f"patch -p0 -d {quote(repair['patch_dir'])}"
        commands.append(("Patch", f"{start} -fs -F0 --dry-run < {path(PATCH)} && {start} < {path(PATCH)}"))
    return commands


def repair_lines(repair: Mapping[str, Any], folder: str) -> List[str]:
    lines = [f"  {purpose:<9}{command}" for purpose, command in repair_commands(repair, folder) if purpose != "Undo"]
    if repair["disruptive"]:
        lines.append(
            f"  Only the Disrupt line restarts or renames, which {count(repair['disruptive'], 'finding')} will take."
        )
    return [repair_summary(repair), *lines, ""]
