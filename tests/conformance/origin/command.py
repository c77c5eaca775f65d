"""Puts configurations to origin's own programs, and records whether they start."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import cache
from multiprocessing import get_context
from multiprocessing.util import Finalize

from tests.conformance.installer import LabFailure
from tests.conformance.origin import judge, records
from tests.conformance.origin.cases import cases
from tests.conformance.origin.cluster import booted
from tests.conformance.origin.configuration import KUBELET, REFUSED, STARTED
from tests.conformance.origin.programs import ready_programs
from tests.conformance.origin.random_changes import random_configuration
from tests.conformance.tree import NotReady
from tests.lab.healthy import healthy


def _arguments():
    parser = argparse.ArgumentParser(prog="make conformance", description=__doc__)
    parser.add_argument("folder", help="origin's programs, such as FOLDER/3.11.0/openshift")
    parser.add_argument("--only", action="append", help="a glob on the ids, such as '3.11/*'")
    parser.add_argument("--missing", action="store_true", help="leave out what has a record")
    parser.add_argument("--hunt", type=int, nargs=2, metavar=("FIRST", "LAST"), help="try these seeds instead")
    parser.add_argument("--keep", action="store_true", help="record the seeds too")
    parser.add_argument("--whole", action="store_true", help="start every master to its end")
    parser.add_argument("--jobs", type=int, default=2)
    return parser.parse_args()


@cache
def _lab(programs):
    """One worker's hosts serve all its configurations."""
    stack = ExitStack()
    Finalize(None, stack.close, exitpriority=1)
    return stack.enter_context(booted(healthy("3.10", "3.11", "origin"), programs))


def _run(name, programs, whole):
    """A master may refuse a file late in its start, so one that loads what we block is started to its end."""
    configuration = records.configuration_of(name)
    blocked_by = configuration.blocked_by()
    result, words = judge.verdict(_lab(programs), configuration)
    if result == STARTED and KUBELET not in configuration.programs and (whole or blocked_by):
        result, words = judge.verdict_of_a_whole_start(programs, configuration)
    return result, words, blocked_by


def _chosen(options, programs):
    seeds = range(options.hunt[0], options.hunt[1] + 1) if options.hunt else ()
    known = records.recorded() if options.missing else {}
    return [
        each
        for each in list(map(random_configuration, seeds)) or cases(programs.releases)
        if each.release in programs.releases
        and each.id not in known
        and any(fnmatchcase(each.id, glob) for glob in options.only or "*")
    ]


def main():
    options = _arguments()
    try:
        programs = ready_programs(options.folder)
    except NotReady as refusal:
        return str(refusal)
    tally = Counter()
    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        runs = {pool.submit(_run, each.id, programs, options.whole): each for each in _chosen(options, programs)}
        for run in as_completed(runs):
            tally[_concluded(runs[run], run, keep=options.keep or not options.hunt)] += 1
    print(f"Of {tally[REFUSED, True] + tally[REFUSED, False]} that origin refuses, we block {tally[REFUSED, True]}.")
    print(f"Of {tally[STARTED, True] + tally[STARTED, False]} that it starts on, we block {tally[STARTED, True]}.")
    print(f"The lab failed on {tally[None]}.")
    return int(any(tally[key] for key in ((REFUSED, False), (STARTED, True), None)))


def _concluded(configuration, run, keep):
    try:
        result, words, blocked_by = run.result()
    except (LabFailure, NotReady, TimeoutError) as failure:
        print(f"{configuration.id} | THE LAB FAILED, so nothing is recorded: {failure}", flush=True)
        return None
    if keep:
        records.store(configuration, result)
    difference = records.disagreement(result, blocked_by)
    verdict = f"DISAGREES, {difference}" if difference else "agrees"
    print(configuration.id, configuration.changed()[2], result, verdict, words, sep=" | ", flush=True)
    return result, bool(blocked_by)


if __name__ == "__main__":
    sys.exit(main())
