"""Puts other code or data in the place of the collection's, in memory only."""

import gc
import types
from importlib.machinery import SourceFileLoader
from pathlib import Path


def load_with(path, source):
    if path.suffix == ".py":
        load(lambda file: source if file == str(path) else None)
    else:
        read_text = Path.read_text
        Path.read_text = lambda file, *rest, **options: source if file == path else read_text(file, *rest, **options)


def load(source_of):
    """source_of(file) returns text or a tree, or None for the file as it is."""
    get_code = SourceFileLoader.get_code

    def replaced(loader, name):
        source = source_of(loader.path)
        return compile(source, loader.path, "exec") if source else get_code(loader, name)

    SourceFileLoader.get_code = replaced


def swap_function(mutant):
    """In a process that has imported the collection already. That may have made closures of the function's, too."""
    name = mutant.function
    codes = list(_codes(compile(mutant.source(), str(mutant.path), "exec")))
    names = [code.co_qualname for code in codes]
    new = {
        code.co_qualname: code
        for code in codes
        if (code.co_qualname + ".").startswith(name + ".") and names.count(code.co_qualname) == 1
    }
    for each in gc.get_objects():
        if type(each) is types.FunctionType and each.__code__.co_filename == str(mutant.path):
            code = new.get(each.__code__.co_qualname)
            if code and code.co_freevars == each.__code__.co_freevars:
                each.__code__ = code


def _codes(code):
    yield code
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from _codes(inner)
