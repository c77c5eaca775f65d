# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Every result, packed for the page's script.

Most results differ only in the name of their host. So each wording is stored once, with a mark where that name goes,
and each check holds runs of [wording, first host, number of hosts]. The host null is the whole cluster.
"""

import re
from typing import Any, Dict, List, Optional, Tuple

from ...judge._gaps import LIMIT, SLICE, UNREACHABLE
from .._details import VERBATIM, Row, details
from .._terminal import printable
from ._parts import STATUSES, Report

_HOST_MARK = "\0"  # This character occurs neither in printable text nor in a repr.


def packed(report: Report) -> Dict[str, Any]:
    hosts = sorted({row["host"] for row in report["results"]}, key=_natural_order)
    places = {host: place for place, host in enumerate(hosts)}
    numbers: Dict[Tuple[str, str], int] = {}
    wordings: List[Any] = []
    cells: Dict[str, List[Tuple[int, int]]] = {}
    for row in report["results"]:
        said = repr(
            (row["summary"], row["evidence"], row["breaks"], row["remedy"], row.get("waiver"), row.get("items"))
        )
        number = numbers.setdefault((row["status"], _marked(said, row["host"])), len(wordings))
        if number == len(wordings):
            wordings.append(_wording(row))
        cells.setdefault(row["check"], []).append((places[row["host"]], number))
    unseen = {host for gap in report["gaps"] if gap["kind"] in (LIMIT, SLICE, UNREACHABLE) for host in gap["hosts"]}
    return {
        "statuses": STATUSES,
        "verbatim": VERBATIM,
        "hosts": [host and printable(host) for host in hosts],
        "unseen": [place for host, place in places.items() if host in unseen],
        "wordings": wordings,
        "checks": [
            {"id": printable(check), "about": printable(report["checks"].get(check, "")), "runs": _runs(found)}
            for check, found in cells.items()
        ],
    }


def _natural_order(host: Optional[str]) -> Tuple[str, str]:
    """Sort node2 before node10, and the cluster first."""
    return re.sub(r"\d+", lambda digits: digits.group().zfill(12), host or ""), host or ""


def _marked(text: str, host: Optional[str]) -> str:
    return text.replace(host, _HOST_MARK) if host else text


def _wording(row: Row) -> List[Any]:
    host = row["host"] and printable(row["host"])
    labelled = [[label, _marked(text, host)] for label, text in details(row)]
    return [row["status"], _marked(printable(row["summary"]), host)] + labelled


def _runs(cells: List[Tuple[int, int]]) -> List[List[int]]:
    runs: List[List[int]] = []
    last, following = -1, -1
    for place, wording in sorted(cells):
        if wording == last and place == following:
            runs[-1][2] += 1
        else:
            runs.append([wording, place, 1])
        last, following = wording, place + 1
    return runs
