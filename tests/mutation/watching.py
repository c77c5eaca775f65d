"""Finds, in one run of the tests, those in which a mutant's expression would have had another value.

No other test can notice that mutant, so most need only a few tests, and some none.
"""

import ast
import builtins
import collections
import copy

from tests.mutation import loading
from tests.mutation.mutants import FOLDERS

touched = set()  # The numbers of the mutants that made a difference, and the files whose functions ran.

_CONDITIONS = (ast.BoolOp, ast.UnaryOp, ast.Compare, ast.BinOp, ast.Subscript, ast.Slice)


def watch(mutants):
    """From now on, the collection is imported with a watch on each of these."""
    by_file = collections.defaultdict(list)
    for mutant in mutants:
        by_file[str(mutant.path)].append(mutant)
    builtins._touch, builtins._compare = touched.add, _compare
    loading.load(lambda file: _watched(file, by_file[file]) if file.startswith(tuple(map(str, FOLDERS))) else None)


def _compare(original, others):
    value, error = _outcome(original)
    touched.update([each for each in others if each not in touched and _differs(_outcome(others[each]), value, error)])
    if error:
        raise error
    return value


def _outcome(expression):
    try:
        return expression(), None
    except Exception as error:
        return None, error


def _differs(outcome, value, error):
    return outcome[0] != value or repr(outcome[1]) != repr(error)


def _watched(file, mutants):
    with open(file) as stream:
        tree = ast.parse(stream.read())
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    nodes = {_place(node): node for node in ast.walk(tree) if isinstance(node, ast.expr)}
    others = collections.defaultdict(dict)
    for mutant in mutants:
        node = nodes[_place(mutant.node)]
        whole = _whole_condition(node, parents)
        others[whole][mutant.number] = copy.deepcopy(whole, {id(node): mutant.replacement})

    class Watching(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            if isinstance(node, ast.FunctionDef):
                node.body.insert(1 if ast.get_docstring(node) else 0, ast.parse(f"_touch({file!r})").body[0])
            if node not in others:
                return node
            lambdas = ", ".join(f"{number}: lambda: ({ast.unparse(each)})" for number, each in others[node].items())
            return ast.parse(f"_compare(lambda: ({ast.unparse(node)}), {{{lambdas}}})", mode="eval").body

    return ast.unparse(Watching().visit(tree))


def _place(node):
    return type(node), node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _whole_condition(node, parents):
    """The rest of a condition often hides the difference."""
    while True:
        parent = parents[node]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        is_target = isinstance(getattr(parent, "ctx", None), (ast.Store, ast.Del))
        if is_target or not (is_called or isinstance(parent, _CONDITIONS)):
            return node
        node = parent
