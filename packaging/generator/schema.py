# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The JSON Schema of the probes' answers, from their types."""

import ast
import json
from typing import Any, Dict, List

from .declarations import SOURCE, fields, named_types, probes

Schema = Dict[str, Any]

PATH = SOURCE / "docs/schemas/snapshot.schema.json"
_START = '    "answers": {\n'  # From here to its end, the file is generated.
_SCALARS = {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "None": "null"}


def _alternatives(node: ast.expr) -> List[ast.expr]:
    return _alternatives(node.left) + _alternatives(node.right) if isinstance(node, ast.BinOp) else [node]


def _schema(node: ast.expr) -> Schema:
    text = ast.unparse(node)
    if isinstance(node, ast.BinOp):
        return {"anyOf": [_schema(each) for each in _alternatives(node)]}
    if text in _SCALARS:
        return {"type": _SCALARS[text]}
    if text == "Outline":  # This is a part of a configuration, which may have any shape.
        return {}
    if text in named_types():
        return {"$ref": f"#/$defs/{text}"}
    if isinstance(node, ast.Subscript):
        arguments = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if text.startswith("list["):
            return {"type": "array", "items": _schema(arguments[0])}
        if text.startswith("dict[str, "):
            return {"type": "object", "additionalProperties": _schema(arguments[1])}
        if text.startswith("Literal["):
            return {"enum": [ast.literal_eval(each) for each in arguments]}
    raise SystemExit(f"An answer cannot be of the type {text}. Use JSON's own types, or declare a TypedDict.")


def _definition(name: str) -> Schema:
    if not isinstance(named_types()[name].type, ast.Dict):
        return _schema(named_types()[name].type)
    return {
        "type": "object",
        "required": [key for key, (_type, required) in fields(name).items() if required],
        "properties": {key: _schema(each) for key, (each, _required) in fields(name).items()},
    }


def _entry(name: str, schema: Schema) -> str:
    """A line for each property."""
    lines = {key: json.dumps(value) for key, value in schema.items()}
    if "properties" in schema:
        properties = (f'        "{key}": {json.dumps(value)}' for key, value in schema["properties"].items())
        lines["properties"] = "{\n" + ",\n".join(properties) + "\n      }"
    return f'    "{name}": {{\n' + ",\n".join(f'      "{key}": {text}' for key, text in lines.items()) + "\n    }"


def updated() -> str:
    instead = [{"$ref": "#/$defs/Failure"}, {"$ref": "#/$defs/same_as"}]
    answers = {
        "description": "By probe. Generated from the probes' types, like all that follows. Not a stable interface.",
        "properties": {name: {"anyOf": [_schema(each.type), *instead]} for name, each in probes().items()},
    }
    entries = [_entry("answers", answers)] + [_entry(name, _definition(name)) for name in sorted(named_types())]
    return PATH.read_text().partition(_START)[0] + ",\n".join(entries) + "\n  }\n}\n"
