# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What tells mypy which answer goes with which name."""

import ast
from typing import Dict

from .declarations import UTILS, fields, names_in, probes, reads

_MODULE = '''"""For mypy: the type of each answer, by the name with which a rule asks for it."""

from typing import TYPE_CHECKING, Any, Callable

if TYPE_CHECKING:
    from typing import Literal, Protocol, TypedDict, overload

{imports}
    ProbeName = Literal[{probes}]
    ReadName = Literal[{reads}]
    MasterReadName = Literal[{master_reads}]

    class Visit(TypedDict):
        started: float
        ended: float

    class Answers(TypedDict, total=False):
        """The answers of one run of the probes on one host."""

        error: Error
        host: str
        visit: Visit
{answers}
{protocols}
{decorators}'''


def _protocol(name: str, first: str, types: Dict[str, str]) -> str:
    calls = (
        f'        @overload\n        def __call__(self, {first}name: Literal["{key}"]) -> {text}:\n            pass\n'
        for key, text in types.items()
    )
    return f"    class {name}(Protocol):\n{''.join(calls)}\n"


def _decorator(name: str, protocol: str) -> str:
    return f'def {name}(function: Callable[..., Any]) -> "{protocol}":\n    return function\n\n\n'


def module() -> str:
    of_probes = {name: ast.unparse(each.type) for name, each in probes().items()}
    of_reads = {name: ast.unparse(each.type) for name, each in reads().items()}
    of_master = {
        name: ast.unparse(each).replace(" | Failure", "")
        for name, (each, required) in fields("MasterConfig").items()
        if not required
    }
    used = names_in([*of_probes.values(), *of_reads.values(), *of_master.values(), "Error | Failure"])
    modules = {name: ".".join(path.relative_to(UTILS).with_suffix("").parts) for name, path in used.items()}
    return _MODULE.format(
        imports="".join(f"    from ...module_utils.{path} import {name}\n" for name, path in modules.items()),
        probes=repr(list(of_probes))[1:-1],
        reads=repr(list(of_reads))[1:-1],
        master_reads=repr(list(of_master))[1:-1],
        answers="".join(f"        {name}: {text} | Failure\n" for name, text in of_probes.items()),
        protocols=_protocol("_OfProbe", "", of_probes)
        + _protocol("_OfRead", "", of_reads)
        + _protocol("_OfMasterRead", "host: Any, ", of_master),
        decorators=_decorator("typed_by_probe", "_OfProbe")
        + _decorator("typed_by_read", "_OfRead")
        + _decorator("typed_by_master_read", "_OfMasterRead"),
    )
