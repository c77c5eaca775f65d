"""Makes one-token changes at random, and lists those that the unit tests do not notice. It changes no file."""

import argparse
import collections
import multiprocessing
import os
import random
import re
import signal
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest
from _pytest.runner import runtestprotocol

from tests.mutation import loading, watching
from tests.mutation.mutants import all_mutants

_FORK = multiprocessing.get_context("fork")
_PYTEST = ["-q", "-p", "no:cacheprovider", "-p", "no:pytest-ansible", "-p", "no:xdist", "--assert=plain"]
_OF_RELEASE_DATA = ["tests/unit/test_release_data.py", "tests/unit/rules"]
# A mutant that so many tests miss counts as missed, so the score errs on the low side.
_MOST_TESTS = 150
_SECONDS_OF_A_HANG = 200


def _is_caught(mutant, passes):
    """In a process of its own, so that the mutant goes with it."""

    def child():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_OF_A_HANG)
        os._exit(0 if passes(mutant) else 1)

    process = _FORK.Process(target=child)
    process.start()
    process.join()
    return process.exitcode != 0


def _count_caught(mutants, passes):
    caught = 0
    for mutant in mutants[:1]:
        assert not _is_caught(mutant.unchanged(), passes), "The tests fail on unchanged code."
    for mutant in mutants:
        verdict = _is_caught(mutant, passes)
        print("caught" if verdict else "MISSED", mutant, flush=True)
        caught += verdict
    return caught


def _nearest(mutant, tests):
    """Those that are named like the mutant's file and function come first."""
    words = [mutant.path.parent.name, *mutant.path.stem.split("_"), *mutant.function.split("_"), "/rules/"]
    shuffled = random.Random(0).sample(sorted(tests), len(tests))
    return sorted(shuffled, key=lambda test: -sum(word in test for word in words if word))[:_MOST_TESTS]


class _InFunctions:
    """Runs every test once, to see which mutants it could notice. Then tries the mutants that need no new import."""

    def __init__(self, mutants):
        self.mutants, self.caught = mutants, 0
        self.tests = collections.defaultdict(set)  # By a mutant's number, and by file.

    def pytest_runtestloop(self, session):
        items = {item.nodeid: item for item in session.items}
        for name, item in items.items():
            watching.touched.clear()
            # The teardown complains of undeclared reads, and in this run the mutants' reads are among them.
            if any(report.failed and report.when != "teardown" for report in runtestprotocol(item, log=False)):
                print("left out, as it fails with no change made:", name)
                continue
            for each in watching.touched:
                self.tests[each].add(name)
        watching.touched.update(mutant.number for mutant in self.mutants)  # Nothing more is compared.

        def passes(mutant):
            loading.swap_function(mutant)
            return _all_pass(map(items.get, _nearest(mutant, self.tests[mutant.number])))

        self.caught = _count_caught(self.mutants, passes)
        return True


def _all_pass(items):
    return not any(report.failed for item in items for report in runtestprotocol(item, log=False))


def _try_in_functions(mutants, tests):
    watching.watch(mutants)
    plugin = _InFunctions(mutants)
    pytest.main([*_PYTEST, "--capture=no", *tests], [plugin])
    return plugin.caught, dict(plugin.tests)


def _passes_on_import(by_file, mutant):
    tests = [] if mutant.path.parent.name == "releases" else _nearest(mutant, by_file.get(str(mutant.path), ()))

    class Chosen:
        def pytest_collection_modifyitems(self, items):
            # An option can keep a rule from running, so the tests beside those that run it count too.
            beside = [item for item in items if f"/rules/test_{mutant.path.parent.name}" in item.nodeid]
            items[:] = list(dict.fromkeys([item for item in items if item.nodeid in tests] + beside)) or items

    loading.load_with(mutant.path, mutant.source())
    runs = (
        [dict.fromkeys(test.partition("::")[0] for test in tests)] if tests else [[each] for each in _OF_RELEASE_DATA]
    )
    return all(pytest.main([*_PYTEST, "--exitfirst", "--tb=no", *files], [Chosen()]) == 0 for files in runs)


def main():
    parser = argparse.ArgumentParser(prog="make mutation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--only", default="", help="a regular expression for the changes, such as rules/etcd")
    parser.add_argument("--tests", nargs="+", default=["tests/unit"], help="fewer tests, to try a new one quickly")
    options = parser.parse_args()
    possible = [mutant for mutant in all_mutants() if re.search(options.only, str(mutant))]
    chosen = random.Random(options.seed).sample(possible, min(options.count, len(possible)))
    chosen.sort(key=lambda mutant: mutant.number)
    # This process never imports the collection, so that each child can import its own version.
    with ProcessPoolExecutor(1, _FORK) as pool:
        in_functions = [mutant for mutant in chosen if mutant.function]
        caught, by_file = 0, {}
        if any(mutant.path.suffix == ".py" for mutant in chosen):  # A moved edge needs no first run of every test.
            caught, by_file = pool.submit(_try_in_functions, in_functions, options.tests).result()
    caught += _count_caught([mutant for mutant in chosen if not mutant.function], partial(_passes_on_import, by_file))
    print(f"Caught {caught} of {len(chosen)}, drawn from {len(possible)}.")


main()
