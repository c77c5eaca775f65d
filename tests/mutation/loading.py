"""Puts other code in the place of the collection's, in memory only."""

import ast
import gc
import types
from importlib.machinery import SourceFileLoader

from tests.mutation.mutants import FOLDERS

lines_run = set()


def load_with(path, source):
    _load(lambda file: source if file == str(path) else None)


def load_noting_lines():
    """From now on, each statement that runs adds itself to lines_run. A tracer would take three times as long."""

    def noting(file):
        if not file.startswith(tuple(map(str, FOLDERS))):
            return None
        with open(file) as stream:
            tree = ast.parse(stream.read())
        for function in [node for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]:
            for node in list(ast.walk(function)):
                if isinstance(node, (ast.FunctionDef, ast.If, ast.For, ast.Try, ast.ExceptHandler)):
                    docstring = 1 if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) else 0
                    node.body[docstring:] = _noted(file, node.body[docstring:])
                if isinstance(node, ast.If):
                    node.orelse = _noted(file, node.orelse)
        return ast.fix_missing_locations(tree)

    __builtins__["_note_line"] = lines_run.add
    _load(noting)


def _noted(file, statements):
    notes = (ast.parse(f"_note_line(({file!r}, {each.lineno}))").body[0] for each in statements)
    return [statement for pair in zip(notes, statements, strict=False) for statement in pair]


def _load(source_of):
    get_code = SourceFileLoader.get_code

    def replaced(loader, name):
        source = source_of(loader.path)
        return compile(source, loader.path, "exec") if source else get_code(loader, name)

    SourceFileLoader.get_code = replaced


def swap_function(mutant):
    """In a process that has imported the collection already."""
    (new,) = _functions(compile(mutant.source(), str(mutant.path), "exec"), mutant.function)
    for each in gc.get_objects():
        if type(each) is types.FunctionType and _identity(each.__code__) == _identity(new):
            each.__code__ = new


def _identity(code):
    return code.co_filename, code.co_qualname


def _functions(code, name):
    for inner in [each for each in code.co_consts if isinstance(each, types.CodeType)]:
        yield from [inner] if inner.co_qualname == name else _functions(inner, name)
