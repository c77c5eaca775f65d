"""Timing whole processes, and printing the figures."""

import time


def seconds_of(run, status=0):
    started = time.perf_counter()
    result = run()
    elapsed = time.perf_counter() - started
    assert result.status == status, result.output[-4000:]
    return elapsed


def in_turns(runs, rounds):
    """Each round's seconds, so that a slow minute touches every run alike. `runs` maps names to (run, status)."""
    return [{name: seconds_of(run, status) for name, (run, status) in runs.items()} for _ in range(rounds)]


def heading(text):
    print(f"\n{text}", flush=True)


def row(label, *cells):
    print(f"  {label:<52}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def target(text, value, limit, at_most=True):
    met = value <= limit if at_most else value >= limit
    print(f"  {'met   ' if met else 'MISSED'} {text}: {value:.2f}, {'at most' if at_most else 'at least'} {limit:g}")
