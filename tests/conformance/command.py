"""Runs the real openshift-ansible on the conformance cases of its build, and records what it does."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from fnmatch import fnmatchcase
from multiprocessing import get_context

from tests.conformance import catalogue
from tests.conformance.agreement import disagreement
from tests.conformance.hunt import random_case
from tests.conformance.recording import record
from tests.conformance.tree import NotReady, ready_tree


def _arguments():
    parser = argparse.ArgumentParser(prog="make conformance", description=__doc__)
    parser.add_argument("trees", nargs="+", help="ready copies of openshift-ansible")
    parser.add_argument("--only", action="append", help="a glob on the cases' ids, such as '*/nodes/*'")
    parser.add_argument("--missing", action="store_true", help="leave out the cases that have an outcome")
    parser.add_argument("--hunt", type=int, nargs=2, metavar=("FIRST", "LAST"), help="try these seeds; record nothing")
    parser.add_argument("--stock", action="store_true", help="use Ansible's own linear strategy")
    parser.add_argument("--jobs", type=int, default=2)
    return parser.parse_args()


def _case(key, builds):
    """A seed, or the id of a case. A worker process finds the case again by it."""
    if isinstance(key, int):
        return random_case(key, builds)
    return next(case for case in catalogue.cases() if case.id == key)


def _run(key, trees, stock):
    case = _case(key, sorted(trees))
    return record(case, trees[case.build], stock)


def _concluded(case, run, keep):
    """Whether the case agrees."""
    if run.exception():
        print(f"{case.id} | the lab failed: {run.exception()!r}", flush=True)
        return False
    outcome, message = run.result()
    if keep:
        catalogue.store(case, outcome)
    difference = disagreement(case, outcome)
    print(case.id, *outcome.values(), f"DISAGREES, {difference}" if difference else "agrees", sep=" | ")
    print(f"    {message[-400:]}\n" if message else "", end="", flush=True)
    return not difference


def _keys(options, trees):
    if options.hunt:
        return range(options.hunt[0], options.hunt[1] + 1)
    chosen = [case for case in catalogue.cases() if any(fnmatchcase(case.id, glob) for glob in options.only or "*")]
    return [case.id for case in chosen if case.build in trees and not (options.missing and catalogue.outcome_of(case))]


def main():
    options = _arguments()
    try:
        trees = {tree.build: tree for tree in map(ready_tree, options.trees)}
    except NotReady as refusal:
        return str(refusal)
    keys = _keys(options, trees)
    if not keys:
        builds = ", ".join(sorted({case.build for case in catalogue.cases()}))
        return f"No case is left to run for {', '.join(trees)}. The cases' builds are {builds}."
    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        runs = {pool.submit(_run, key, trees, options.stock): _case(key, sorted(trees)) for key in keys}
        agreed = sum(_concluded(runs[run], run, keep=not options.hunt) for run in as_completed(runs))
    print(f"{agreed} of {len(keys)} agree.")
    return 0 if agreed == len(keys) else 1


if __name__ == "__main__":
    sys.exit(main())
