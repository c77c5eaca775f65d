# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the hosts' code declares of its answers, read from its source."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import Dict, Iterable, Iterator, NamedTuple, Tuple

SOURCE = Path(__file__).resolve().parents[2]
UTILS = SOURCE / "plugins/module_utils"
API_INDEX = UTILS / "api/_index.py"


class Declared(NamedTuple):
    path: Path
    type: ast.expr


@cache
def _parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_text(), type_comments=True)


def _functions(pattern: str) -> Iterator[Tuple[str, Declared]]:
    """The public ones, with what they return."""
    for path in sorted(UTILS.glob(pattern)):
        for node in _parsed(path).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                if not node.type_comment:
                    raise SystemExit(f"{path}: give {node.name}() a type comment.")
                yield node.name, Declared(path, expression(node.type_comment.partition(" -> ")[2]))


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def probes() -> Dict[str, Declared]:
    return {each.path.stem[1:]: each for name, each in _functions("probes/*.py") if name == "probe"}


def reads() -> Dict[str, Declared]:
    return dict(sorted(_functions("api/reads/*.py")))


@cache
def named_types() -> Dict[str, Declared]:
    """Each TypedDict as the dictionary of its fields, and each Literal that has a name."""
    found = {"Api": Declared(API_INDEX, expression(repr(api_fields())))}
    for path in sorted(set(UTILS.rglob("*.py")) - set(UTILS.glob("*/_index.py"))):
        for node in ast.walk(_parsed(path)):
            if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith(("TypedDict(", "Literal[")):
                name = ast.unparse(node.targets[0])
                if name in found:
                    raise SystemExit(f"{path}: {found[name].path} already has a type {name}. Choose another name.")
                found[name] = Declared(path, node.value.args[1] if isinstance(node.value, ast.Call) else node.value)
    return found


def api_fields() -> Dict[str, str]:
    """The Nodes are always read, and without them there is no answer."""
    types = {name: ast.unparse(each.type) for name, each in reads().items()}
    return {name: text if name == "nodes" else f"NotRequired[{text} | Failure]" for name, text in types.items()}


def fields(name: str) -> Dict[str, Tuple[ast.expr, bool]]:
    """Each field's type, and whether it is required."""
    record, found = named_types()[name].type, {}
    assert isinstance(record, ast.Dict)
    for key, value in zip(record.keys, record.values):
        assert isinstance(key, ast.Constant)
        text = str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value)
        required = not text.startswith("NotRequired[")
        found[str(key.value)] = expression(text if required else text[len("NotRequired[") : -1]), required
    return found


def names_in(types: Iterable[str]) -> Dict[str, Path]:
    """The named types that these refer to, and their files."""
    return {name: named_types()[name].path for name in re.findall(r"\w+", " ".join(types)) if name in named_types()}
