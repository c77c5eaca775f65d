"""Record the edges of the build ranges from a git clone of openshift-ansible, and name the ranges that disagree."""

import argparse
import sys
from pathlib import Path

from . import record
from .clone import opened
from .ranges import declared_ranges


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.upstream.tracing", description=__doc__)
    parser.add_argument("clone", type=Path, help="a full clone, with its tags; it is only read")
    parser.add_argument("--changed", action="store_true", help="record only the traces that are new or edited")
    options = parser.parse_args()
    faults = []
    with opened(options.clone) as clone:
        tags = clone.tags()
        if not tags:
            parser.error(f"{options.clone} has no tags of openshift-ansible 3.x")
        releases = record.tags_by_release(tags)
        record.save(record.TRACES / record.TAGS, releases)
        for topic, ranges in declared_ranges().items():
            path = record.TRACES / f"{topic}.yml"
            entries = record.load(path)
            for name, entry in entries.items():
                if "trace" in entry and not (options.changed and entry.get("digest") == record.digest(entry)):
                    entries[name] = record.recorded(clone, tags, entry)
            if entries:
                record.save(path, entries)
            faults += [f"{path.name}: {fault}" for fault in record.faults(ranges, entries, releases)]
    print("\n".join(faults) or f"Every range agrees with the {len(tags)} tags.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
