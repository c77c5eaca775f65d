# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An rpm database that rpm itself cannot open."""

import re

from ...basics._by_hand import DIAGNOSIS, on_host
from ...basics._finding import FAIL, Finding, Fix, Undecided, passed, skipped
from ...model import _scope as scope
from ...model._upgrade import Host
from ...snapshot._answers import known
from .._check import host_check, in_groups

# yum goes on past other errors, such as one damaged header.
_CANNOT_OPEN = re.compile("cannot open Packages|DB_RUNRECOVERY")


@host_check(in_groups("masters", "nodes"), by_hand=DIAGNOSIS)
def rpm_database(host: Host) -> Finding:
    """rpm can open its database.

    Fix: When no rpm or yum runs, back up /var/lib/rpm, remove its __db.* files, and run rpm --rebuilddb.
    """
    upgrade = host.upgrade
    if host.containerized or host.name not in scope.upgraded(upgrade):
        return skipped("This phase installs none of OpenShift's rpms on this host.")
    try:
        known(host.platform["rpms"])
    except Undecided as undecided:
        unread = undecided.finding
        if not _CANNOT_OPEN.search(unread.summary):
            return skipped("rpm gave no answer, which the checks that need one report.")
        fix = Fix(
            "When no rpm or yum runs, back up /var/lib/rpm, remove its __db.* files, and run rpm --rebuilddb.",
            look=[on_host("/usr/lib/rpm/rpmdb_verify", "/var/lib/rpm/Packages")],
        )
        # The other checks get "unknown" for the same cause, so this finding replaces theirs.
        return Finding(
            FAIL, "rpm cannot open its database.", unread.summary, "Every yum task.", fix, cause=unread.cause
        )
    return passed("It can.")
