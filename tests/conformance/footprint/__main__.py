"""Records the footprint of each tree's build: what its two phases evaluate, use and change on a healthy cluster."""

import argparse
import json
from pathlib import Path

from plugins.plugin_utils.upstream._footprint import DEFINED, FOLDER
from plugins.plugin_utils.use_cases._installer import names_set_in
from tests.conformance import catalogue
from tests.conformance.footprint import effects, variables
from tests.conformance.footprint.tracing import trace
from tests.conformance.recording import LOGS
from tests.conformance.tree import ready_tree

PHASES = ("control_plane", "nodes")


def distilled(folder, tree):
    rows = [json.loads(line) for line in (folder / "tasks.jsonl").read_text().splitlines()]
    differences = json.loads((folder / "differences.json").read_text())
    evaluated = variables.evaluated(rows)
    return {
        "evaluated": evaluated,
        "perhaps_evaluated": [name for name in variables.perhaps_evaluated(rows) if name not in evaluated],
        "named_by_plugins": variables.named_by_plugins(tree.folder),
        "used": effects.used(rows),
        "written": effects.written(rows),
        "changed": effects.changed(differences),
        "images": effects.images(rows, differences),
    }


def as_lines(value, depth):
    """JSON with one fact on each line, so that a new recording gives a short diff."""
    if not (depth and value and isinstance(value, (dict, list))) or depth < 2 and isinstance(value, list):
        return json.dumps(value)
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {as_lines(each, depth - 1)}" for key, each in value.items()) + "\n}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.conformance.footprint", description=__doc__)
    parser.add_argument("trees", nargs="+", help="ready copies of openshift-ansible")
    parser.add_argument(
        "--traces", type=Path, default=LOGS / "traces", help="a run that has a trace here is not repeated"
    )
    options = parser.parse_args()
    cases = {case.id: case for case in catalogue.cases()}
    for tree in map(ready_tree, options.trees):
        # A name without an underscore is a keyword or a module's argument.
        names = {name for name in names_set_in(str(tree.folder)) if "_" in name}
        DEFINED.write_text("\n".join(sorted(names.union(DEFINED.read_text().split()))) + "\n")
        folders = {phase: options.traces / tree.build / phase for phase in PHASES}
        for phase, folder in folders.items():
            if not (folder / "differences.json").exists():
                trace(cases[f"{tree.build}/{phase}/stock"], tree, folder)
        footprint = {phase: distilled(folder, tree) for phase, folder in folders.items()}
        (FOLDER / f"{tree.build}.json").write_text(as_lines(footprint, 4) + "\n")


if __name__ == "__main__":
    main()
