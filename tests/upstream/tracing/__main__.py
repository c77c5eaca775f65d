"""Record the edges of the ranges of builds from a git clone of openshift-ansible."""

import argparse
import json
import sys
from pathlib import Path

from plugins.plugin_utils.basics._knowledge import sections
from plugins.plugin_utils.releases._builds import Edge, between

from . import record
from .clone import opened


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.upstream.tracing", description=__doc__)
    parser.add_argument("clone", type=Path, help="a full clone, with its tags; it is only read")
    parser.add_argument("--changed", action="store_true", help="record only the traces that are new or edited")
    options = parser.parse_args()
    status = 0
    with opened(options.clone) as clone:
        tags = clone.tags()
        if not tags:
            parser.error(f"{options.clone} has no tags of openshift-ansible 3.x")
        record.TAGS.write_text(json.dumps(record.tags_by_release(tags), indent=1) + "\n")
        for name, section in sections("range").items():
            fields = section.fields()
            if "trace" not in fields or (options.changed and record.is_current(fields)):
                continue
            edges = record.traced(clone, tags, fields)
            if not edges:
                print(f"{name}: the trace matches no tag.")
                status = 1
            elif edges != fields.get("edges") or not record.is_current(fields):
                record.save(section, edges)
                print(f"{name}: {between([*map(Edge.parse, edges)]).in_words()}", *edges, sep="\n  ")
    return status


if __name__ == "__main__":
    sys.exit(main())
