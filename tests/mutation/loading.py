"""Puts other code in the place of the collection's, in memory only."""

import gc
import types
from importlib.machinery import SourceFileLoader


def load_with(path, source):
    load(lambda file: source if file == str(path) else None)


def load(source_of):
    """source_of(file) returns text or a tree, or None for the file as it is."""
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
