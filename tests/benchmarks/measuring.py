"""Timing whole processes, and printing the figures."""

import statistics
import time


def seconds_of(run, status=0):
    started = time.perf_counter()
    result = run()
    elapsed = time.perf_counter() - started
    assert result.status == status, result.output[-4000:]
    return elapsed


def medians(runs, rounds=3):
    """Take turns, so that a slow minute on the machine touches every run alike. `runs` maps names to (run, status)."""
    times = {name: [] for name in runs}
    for _ in range(rounds):
        for name, (run, status) in runs.items():
            times[name].append(seconds_of(run, status))
    return {name: statistics.median(each) for name, each in times.items()}


def heading(text):
    print(f"\n{text}", flush=True)


def row(label, *cells):
    print(f"  {label:<52}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def target(text, value, limit, at_most=True):
    met = value <= limit if at_most else value >= limit
    print(f"  {'met   ' if met else 'MISSED'} {text}: {value:.2f}, {'at most' if at_most else 'at least'} {limit:g}")
