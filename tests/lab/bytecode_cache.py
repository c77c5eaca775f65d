"""Lets Python 3.11, on the hosts and on the controller, compile each source only once in a sandbox.

Neither a module's zip file nor Ansible's collection loader keeps bytecode. A .pth file loads a copy of this.
"""

import _imp
import builtins
import gc
import marshal
import os

_compile = builtins.compile


def _compile_once(source, filename, mode, *arguments, **options):
    is_an_import = mode == "exec" and options.get("dont_inherit") and not (arguments or options.get("flags"))
    if not (is_an_import and isinstance(source, str | bytes)):
        return _compile(source, filename, mode, *arguments, **options)
    content = source.encode() if isinstance(source, str) else source
    path = os.path.join(os.path.dirname(__file__), _imp.source_hash(0, content).hex())
    if not os.path.exists(path):
        code = _compile(source, filename, mode, **options)
        unfinished = f"{path}.{os.urandom(8).hex()}"
        with open(unfinished, "wb") as stream:
            marshal.dump(code, stream)
        os.chmod(unfinished, 0o644)  # Root and the login user share it.
        os.rename(unfinished, path)
        return code
    with open(path, "rb") as stream:
        code = marshal.loads(stream.read())
    _imp._fix_co_filename(code, filename)
    return code


builtins.compile = _compile_once
gc.set_threshold(50000)  # Starting Ansible makes many objects and little garbage.
