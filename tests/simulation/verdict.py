"""Short ways to judge a simulated cluster, and to look at the result."""

from plugins.plugin_utils.judge._report import judge
from tests.simulation.snapshot import simulate


def judged(cluster, **settings):
    return judge(simulate(cluster, **settings))


def judged_with(cluster, extra_vars, **settings):
    """As if these variables were given with -e."""
    cluster.vars.update(extra_vars)
    snapshot = simulate(cluster, **settings)
    snapshot["controller"]["extra_variables"] = sorted(extra_vars)
    return judge(snapshot)


def problems(report):
    """Everything that is neither passed nor skipped, as {(status, check, short host name or None)}.

    The warnings about the build itself are left out: an early build gets them on any cluster.
    """
    rows = [row for row in report["results"] if row["status"] not in ("pass", "skipped")]
    rows = [row for row in rows if not (row["status"] == "warn" and row["check"].startswith("inventory.installer_"))]
    return {(row["status"], row["check"], _short(row["host"])) for row in rows}


def result(report, check, host=None):
    (row,) = [row for row in report["results"] if row["check"] == check and _short(row["host"]) == host]
    return row


def _short(name):
    return name and name.removesuffix(".example.com")
