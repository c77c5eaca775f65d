"""Every one-token change that could be made to the rules, the model and the ranges of builds."""

import ast
import copy
import itertools
import re
from dataclasses import dataclass, replace
from pathlib import Path

from tests.lab.paths import CHECKOUT

FOLDERS = [CHECKOUT / "plugins/plugin_utils" / name for name in ("rules", "model", "releases")]

_COMPARISONS = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn, ast.Is: ast.IsNot}
_COMPARISONS |= {after: before for before, after in _COMPARISONS.items()}
_NAMES = {"FAIL": "WARN", "WARN": "FAIL", "any": "all", "all": "any", "min": "max", "max": "min"}
_KNOWLEDGE = CHECKOUT / "plugins/plugin_utils/knowledge"
_EDGE = re.compile(r"between \S+ and (((?:\d+\.)+)(\d+)-[\d.]+)")


@dataclass(frozen=True)
class Mutant:
    number: int
    path: Path
    node: ast.AST
    replacement: ast.AST
    function: str  # The one whose body holds it. Empty for what runs on import.

    def __str__(self):
        before, after = map(ast.unparse, (self.node, self.replacement))
        return f"{self.path.relative_to(CHECKOUT)}:{self.node.lineno}: {before}  ->  {after}"

    def source(self):
        lines = self.path.read_bytes().splitlines(keepends=True)
        before = b"".join(lines[: self.node.lineno - 1]) + lines[self.node.lineno - 1][: self.node.col_offset]
        after = lines[self.node.end_lineno - 1][self.node.end_col_offset :] + b"".join(lines[self.node.end_lineno :])
        return before + f"({ast.unparse(self.replacement)})".encode() + after

    def unchanged(self):
        return replace(self, replacement=self.node)


@dataclass(frozen=True)
class MovedEdge:
    """An edge of a range, one build later."""

    number: int
    path: Path
    span: tuple[int, int]
    replacement: str
    function = ""

    def __str__(self):
        text = self.path.read_text()
        line = text.count("\n", 0, self.span[0]) + 1
        return f"{self.path.relative_to(CHECKOUT)}:{line}: {text[slice(*self.span)]}  ->  {self.replacement}"

    def source(self):
        text = self.path.read_text()
        return text[: self.span[0]] + self.replacement + text[self.span[1] :]

    def unchanged(self):
        return replace(self, span=(0, 0), replacement="")


def all_mutants():
    paths = [path for folder in FOLDERS for path in sorted(folder.rglob("*.py"))]
    numbers = itertools.count()
    return [
        Mutant(next(numbers), path, node, replacement, function)
        for path in paths
        for node, function in _nodes(ast.parse(path.read_text()))
        for replacement in _replacements(node)
    ] + [
        MovedEdge(next(numbers), path, edge.span(), f"between {edge[1]} and {edge[2]}{int(edge[3]) + 1}-1")
        for path in sorted(_KNOWLEDGE.rglob("*.ini"))
        for edge in _EDGE.finditer(path.read_text())
    ]


def _nodes(node, owner="", function=""):
    yield node, function
    for child in ast.iter_child_nodes(node):
        # The wording of a message is no rule, and a type's declaration never runs.
        if isinstance(child, ast.JoinedStr) or _is_for_mypy(child):
            continue
        is_body = isinstance(node, ast.FunctionDef) and child in node.body
        inner_owner = node.name + "." if isinstance(node, ast.ClassDef) else owner
        yield from _nodes(child, inner_owner, function or (owner + node.name if is_body else ""))


def _is_for_mypy(node):
    if isinstance(node, ast.If):
        return ast.unparse(node.test) == "TYPE_CHECKING"
    return isinstance(node, ast.FunctionDef) and "overload" in map(ast.unparse, node.decorator_list)


def _replacements(node):
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                yield _with(node, ops=[*operators[:index], _COMPARISONS[type(operator)](), *operators[index + 1 :]])
        case ast.BoolOp(values=conditions):
            for dropped in conditions:
                rest = [condition for condition in conditions if condition is not dropped]
                yield _with(node, values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand
        case ast.Name(ctx=ast.Load()) if node.id in _NAMES:
            yield _with(node, id=_NAMES[node.id])
        case ast.Constant(value=bool()):
            yield _with(node, value=not node.value)
        case ast.Constant(value=int()):
            yield _with(node, value=node.value + 1)


def _with(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
