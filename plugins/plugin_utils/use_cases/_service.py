# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The judge's only entry point. It takes and returns JSON. An Ansible on Python 2.7 runs this file with python3."""

import gc
import importlib
import json
import sys
from typing import Any, Callable, Dict, Mapping

from ..basics._errors import BadInput
from ..reports._terminal import printable
from . import _filters, _live, _replay, _report_folder
from ._storage import as_text

# Nearly all objects that the judge builds live to the end. Python's default threshold of 700 for garbage collection
# would double the time for a large cluster.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def _on_demand(module: str, function: str) -> Callable[..., Any]:
    """Import an operation only when it is called. This is for slow imports that a run of the checks does not need."""

    def operation(**arguments: Any) -> Any:
        return getattr(importlib.import_module("." + module, __package__), function)(**arguments)

    return operation


_OPERATIONS: Dict[str, Callable[..., Any]] = {
    "needs": _live.needs,
    "mark_stopped": _report_folder.mark_stopped,
    "timeout": _live.timeout,
    "prepare": _live.prepare,
    "delegated": _live.delegated,
    "settle": _live.settle,
    "conclude": _live.conclude,
    "replay": _replay.replay,
    "diagnose": _on_demand("_diagnose", "diagnose"),
    "confirm": _on_demand("_diagnose", "confirm"),
    "explain": _on_demand("_explain", "explain"),
    "begin_backup": _on_demand("_backup", "begin"),
    "prepare_backup": _on_demand("_backup", "prepare"),
    "conclude_backup": _on_demand("_backup", "conclude"),
    "excluder_specs": _filters.excluder_specs,
    "fact_cache_problems": _filters.fact_cache_problems,
    "kubelet_node_name": _filters.kubelet_node_name,
    "judge": _filters.judge,
    "report_diff": _filters.report_diff,
}


def serve(operation: str, arguments: Mapping[str, Any]) -> Dict[str, Any]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return {"answer": _OPERATIONS[operation](**arguments)}
    except BadInput as refusal:
        return {"refusal": printable(as_text(refusal))}
    except MemoryError:
        return {"refusal": "The input needs more memory than this process may use. Raise its limit, or use slices."}
    finally:
        gc.set_threshold(*thresholds)


def _ask_glue(question: Mapping[str, Any]) -> Any:
    print(json.dumps({"question": question}), flush=True)
    return json.loads(sys.stdin.readline())


if __name__ == "__main__":
    given = json.loads(sys.stdin.readline())
    print(json.dumps(serve(sys.argv[1], dict(given, ask_glue=_ask_glue) if "ask_glue" in given else given)))
