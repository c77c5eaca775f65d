# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The findings about repositories that failed, or that the checks could only read from the host's cache."""

from typing import NamedTuple, Sequence

from ....module_utils.package_managers._repo_loading import Repository
from ...basics._by_hand import Command, on_host
from ...basics._finding import ASSUMED, PASS, UNKNOWN, Finding, Fix, Status, passed
from ...basics._words import listed
from ._offers import Offers


class _Fault(NamedTuple):
    words: str
    fix: str
    # If true, the repository may be sound, and the checks could read it from a current cache on the host.
    needs_cache: bool = False


_FAULTS = {
    "forbidden": _Fault(
        "refuses this host (403)", "Check the host's subscription and its entitlement to the repository."
    ),
    "expired_entitlement": _Fault(
        "needs an entitlement that has expired", "Renew it with subscription-manager refresh."
    ),
    "timeout": _Fault("does not answer", "Repair the repository or its proxy, or disable it."),
    "tls": _Fault("fails its TLS handshake", "Correct the repository's sslcacert, sslclientcert and sslclientkey."),
    "no_room": _Fault("cannot be downloaded, because /var/tmp is full", "Free some space in /var/tmp."),
    "skipped_file": _Fault("is a file that dnf cannot parse, and skips", "Correct the file, and save it as UTF-8."),
    "slow": _Fault(
        "answers, but its package list takes too long to download",
        "Fill the host's own cache with `{refresh}` and run again, or raise preflight_timeout.",
        needs_cache=True,
    ),
    "not_cached": _Fault(
        "can be reached only through the {plugin} plugin",
        "Fill the host's own cache with `{refresh}`, and run again.",
        needs_cache=True,
    ),
}
_UNREADABLE = _Fault("cannot be read", "Repair the repository, or disable it.")
_BEHIND_UNKNOWN_PLUGIN = _Fault(
    "cannot be read without the {plugin} plugin, if at all",
    "Fill the host's own cache with `{refresh}`, and run again. If that command fails too, fix what it names.",
    needs_cache=True,
)


def failed_repositories(found: Offers, repos: Sequence[Repository], status: Status, breaks: str) -> Finding:
    faults = [_fault(repo) for repo in repos]
    uncached = [repo for repo, fault in zip(repos, faults) if fault.needs_cache]
    words = (f"{repo['id']} {fault.words.format(plugin=repo.get('plugin'))}" for repo, fault in zip(repos, faults))
    advice = " ".join(dict.fromkeys(fault.fix.format(refresh=_makecache(found)) for fault in faults))
    return Finding(
        status,
        f"Repository {listed(words)}.",
        found="; ".join(dict.fromkeys(repo["error"]["message"] for repo in repos if repo["error"])),
        breaks="Not known: what it offers could not be read." if len(uncached) == len(repos) else breaks,
        fix=Fix(advice, commands=[_refresh_command(found, uncached)] if uncached else []),
        evidence={"repositories": [repo["id"] for repo in repos]},
        cause="failed repository",
    )


def sound_repositories(found: Offers) -> Finding:
    """Return the passing finding for a host on which no repository failed."""
    if not found.from_cache():
        return passed("Every enabled repository answers.")
    read = _read_from_cache(found.from_cache())
    return Finding(PASS, f"{read} Any other repository answers.", evidence={ASSUMED: read})


def in_view_of_cache(found: Offers, finding: Finding) -> Finding:
    """Make a finding about a missing package unknown, if a repository was read from an outdated cache."""
    stale = [repo for repo in found.from_cache() if repo["stale"]]
    if not stale:
        return finding
    fix = finding.fix or Fix("")
    return finding._replace(
        status=UNKNOWN,
        summary=f"{finding.summary} {_read_from_cache(stale)} That cache is out of date.",
        fix=fix._replace(
            text=f"Run `{_makecache(found)}`, and check again. If the package is still missing: {fix.text}",
            steps=(),
            proposed=[*fix.steps, *fix.proposed],
            commands=[_refresh_command(found, stale), *fix.commands],
        ),
    )


def _fault(repo: Repository) -> _Fault:
    kind = repo["error"]["kind"] if repo["error"] else ""
    fault = _FAULTS.get(kind, _UNREADABLE)
    is_doubtful = repo.get("plugin") and not fault.needs_cache and kind != "bad_metadata"
    return _BEHIND_UNKNOWN_PLUGIN if is_doubtful else fault


def _read_from_cache(repos: Sequence[Repository]) -> str:
    names, plugins = listed((repo["id"] for repo in repos), most=2), listed(sorted({repo["plugin"] for repo in repos}))
    return f"The host's cache stands in for {names}, because the checks do not load the {plugins} plugin."


def _makecache(found: Offers) -> str:
    return "dnf makecache" if found.answer["manager"] == "dnf" else "yum makecache fast"


def _refresh_command(found: Offers, repos: Sequence[Repository]) -> Command:
    """Return the command that refreshes the cache.

    It enables the repositories by name, as they may be enabled only in memory. It leaves out those that yum does not
    know, which yum would refuse.
    """
    names = [repo["id"] for repo in repos if not repo["added"] and repo["id"] != repo.get("plugin")]
    return on_host(*_makecache(found).split(), *(["--enablerepo=" + ",".join(names)] if names else []))
