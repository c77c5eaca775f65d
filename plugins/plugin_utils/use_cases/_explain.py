# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Explains checks, without a cluster."""

import datetime
from pathlib import Path
from typing import Any, Dict, Mapping

from ..judge._catalogue import CHECKS, covers, refuse_unknown
from ..judge._explanations import explanation_of
from ..reports import _explanation as terminal
from ..snapshot._settings import structured, words
from ._storage import read_json

_EVIDENCE = Path(__file__).parents[1] / "upstream/evidence.json"
_LIFE_OF_A_WAIVER = datetime.timedelta(days=30)


def explain(settings: Mapping[str, Any]) -> Dict[str, Any]:
    patterns = words("checks", structured(settings.get("checks")))
    if not patterns:
        return {"lines": terminal.index(CHECKS)}
    refuse_unknown("preflight_checks", patterns, CHECKS)
    chosen = [check for check in CHECKS if any(covers(pattern, check.id) for pattern in patterns)]
    expires = (datetime.date.today() + _LIFE_OF_A_WAIVER).isoformat()
    evidence = read_json(_EVIDENCE)
    explanations = [explanation_of(check, evidence["checks"], evidence["seen_in"]) for check in chosen]
    return {"lines": [line for each in explanations for line in terminal.render(each, expires)]}
