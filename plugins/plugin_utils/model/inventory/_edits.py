# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a node group's edits, and the variables that they replace, make of node-config.yaml. Values become digests."""

import ast
import json
import re
from typing import Any, Dict, List, Optional

from ....module_utils.config._node_settings import NodeSettings, describe, parts
from ....module_utils.host._probe import ProbeError

_NOTHING_IN_YAML = ("null", "~")


def literal(value: Any) -> Any:
    """The list, dictionary or number that a text spells. Any other value stays as it is."""
    for parse in (json.loads, ast.literal_eval) if isinstance(value, str) else ():
        try:
            return parse(value.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return value


def digest_of_edits(edits: Any) -> Optional[List[Dict[str, Any]]]:
    """None if they cannot be applied."""
    if not isinstance(edits, list) or not all(
        isinstance(each, dict) and {"key", "value"} <= set(each) for each in edits
    ):
        return None
    return [_edit(each) for each in edits]


def _edit(edit: Dict[str, Any]) -> Dict[str, Any]:
    value = edit["value"] if "str" in str(edit.get("value_type")) else _as_yaml(edit["value"])
    key, into_list = re.subn(r"\[-?\d+\]$", "", str(edit["key"]))
    if into_list or (edit.get("action") in ("append", "update") and not isinstance(value, dict)):
        value = [value]
    for name in reversed(key.split(".")):
        value = {name: value}
    return dict(_described(value), key=key, replaces=not into_list and edit.get("action") not in ("append", "update"))


def _as_yaml(value: Any) -> Any:
    """The edit reads a text as YAML, so that even '20' becomes a number. The judge's Python may have no PyYAML."""
    value = literal(value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if text.startswith("[") and text.endswith("]"):
        return [literal(item.strip()) for item in text[1:-1].split(",")]
    if text.startswith("- "):
        return [literal(line.strip()[2:]) for line in text.splitlines()]
    return None if text in _NOTHING_IN_YAML else value


def _described(config: Dict[str, Any]) -> NodeSettings:
    try:
        return describe(config)
    except ProbeError:
        return describe({})


def digest_of_kubelet_args(arguments: Any) -> NodeSettings:
    return _described({"kubeletArguments": literal(arguments)})


def digest_of_labels(labels: Any) -> List[str]:
    labels = literal(labels)
    return parts([f"{key}={value}" for key, value in labels.items()]) if isinstance(labels, dict) else []
