"""List the tasks of an upgrade that can stop the run or destroy something, from checkouts of openshift-ansible."""

import argparse
from pathlib import Path

from . import record


def main(arguments=None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.upstream.aborts", description=__doc__)
    parser.add_argument("trees", type=Path, nargs="+", help="a checkout of 3.9 or later; it is only read")
    parser.add_argument("--into", type=Path, default=record.COUNTED, help="the folder that gets <build>.tsv")
    options = parser.parse_args(arguments)
    for tree in options.trees:
        try:
            build, rows = record.build_of(tree), record.count(tree)
        except FileNotFoundError as error:
            parser.error(f"{tree} is not a whole checkout of openshift-ansible 3.9 or later: {error}")
        options.into.mkdir(parents=True, exist_ok=True)
        record.save(options.into / f"{build}.tsv", rows)
        stops, destroys = sum(bool(row.stops) for row in rows), sum(bool(row.destroys) for row in rows)
        print(f"{build}: {stops} tasks can stop the run, and {destroys} can destroy something.")


if __name__ == "__main__":
    main()
