# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Variables that belong to an earlier release."""

import functools
from typing import List, Optional

from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import Finding
from ...basics._phases import BEFORE
from ...basics._steps import RemoveVariable
from ...basics._words import listed
from ...model._upgrade import Host
from ...model.inventory._refusals import Test, all_of, cluster_hosts, refusal, refused, sanitized
from ...model.inventory._removed import REMOVED, Removed, row_of
from ...releases._builds import BUILDS
from ...snapshot._declared import Presence
from ...upstream._causes import task_of
from .._check import host_check

_MONITORING = ("openshift_hosted_prometheus_deploy", "openshift_hosted_grafana_deploy")


def _defined(removed: Removed, host: Host) -> Optional[Finding]:
    names = [name for name in host.variables.names() if row_of(name) is removed]
    if not names:
        return None
    summary = "This build refuses variables that have been removed, whatever their values."
    # Without them, and without oreg_url, the images would come from the public registry.
    names_the_mirror = names[0].startswith("oreg_url") and not host.variables.defines("oreg_url")
    steps = [] if names_the_mirror else [RemoveVariable(name) for name in names]
    return refused(
        summary, removed.task, f"Remove {listed(names, most=2)}. {removed.instead}".rstrip(), ", ".join(names), steps
    )


def _test_for(removed: Removed) -> Test:
    return refusal(removed.builds, removed.reach)(functools.partial(_defined, removed))


@refusal(BUILDS.REFUSES_HOSTED_MONITORING, sanitized, unless_unsupported=True)
def _hosted_monitoring(host: Host) -> Optional[Finding]:
    names = [name for name in _MONITORING if host.variables.flag(name)]
    if not names:
        return None
    return refused(
        "The inventory asks for the hosted Prometheus or Grafana, which the monitoring operator has replaced.",
        f"{task_of('hosted_monitoring')}.",
        f"Remove {listed(names)}.",
        steps=[RemoveVariable(name) for name in names],
    )


_TESTS: List[Test] = [*map(_test_for, REMOVED), _hosted_monitoring]


@host_check(
    cluster_hosts,
    phases=BEFORE,
    any_host=True,
    variables=[
        *(Presence(removed.names) for removed in REMOVED),
        "openshift_enable_unsupported_configurations",
        "openshift_hosted_grafana_deploy",
        "openshift_hosted_prometheus_deploy",
        "oreg_url",
    ],
    repairs="Removes the variables.",
    by_hand=UNKNOWN_VALUE,
)
def removed_variables(host: Host) -> Finding:
    """No variable is defined that this build has removed.

    Fix: Remove each variable, and set its successor where it has one.
    """
    return all_of(host, _TESTS, "No removed variable is defined.")
