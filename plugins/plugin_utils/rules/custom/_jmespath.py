# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""JMESPath expressions. The library is imported only where a site has custom checks."""

import importlib
import importlib.util
import os
import sys
from typing import Any, FrozenSet, Iterator, Mapping

from ...basics._errors import BadInput

# The bridge passes the folder of Python 2.7's jmespath package in this variable. That package runs on python3 too.
PACKAGE_VARIABLE = "PREFLIGHT_JMESPATH"
EVERYTHING = "@"

_MISSING = (
    "preflight_custom_checks needs the Python library jmespath on this controller. "
    "Install it with `pip install jmespath`, or on RHEL 7 with `yum install python2-jmespath`."
)
# These pass the result of their first part to the others, so only the first part reads the document's top level.
_CHAINS = (
    "subexpression",
    "index_expression",
    "projection",
    "value_projection",
    "filter_projection",
    "flatten",
    "pipe",
)

Node = Mapping[str, Any]


class ExpressionError(Exception):
    """An invalid expression. The message is one line."""


class Expression:
    def __init__(self, text: str) -> None:
        self._library = _library()
        try:
            self._compiled = self._library.compile(text)
            for node in _nodes(self._compiled.parsed):
                self._try_out(node)
        except (ValueError, RecursionError) as error:
            raise ExpressionError(_one_line(error)) from None
        self.fields: FrozenSet[str] = frozenset(_top_fields(self._compiled.parsed))

    def search(self, document: Mapping[str, Any]) -> Any:
        try:
            return self._compiled.search(document)
        except (ValueError, TypeError) as error:
            raise ExpressionError(_one_line(error)) from None

    def _try_out(self, node: Node) -> None:
        """Call each function once, because the library checks its name and its number of arguments only on a call."""
        if node["type"] == "function_expression":
            try:
                self._library.search(f"{node['value']}({', '.join('@' * len(node['children']))})", None)
            except self._library.exceptions.JMESPathTypeError:
                return


def _library() -> Any:
    try:
        return importlib.import_module("jmespath")
    except ImportError:
        start = os.path.join(os.environ.get(PACKAGE_VARIABLE, ""), "__init__.py")
        # Import only this package, because the rest of Python 2.7's site-packages must stay off the path.
        spec = os.path.isabs(start) and importlib.util.spec_from_file_location("jmespath", start)
        if not spec or not spec.loader or not os.path.isfile(start):
            raise BadInput(_MISSING) from None
    sys.dont_write_bytecode = True  # The folder belongs to an rpm.
    library = sys.modules["jmespath"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(library)
    return library


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node["children"]:
        if isinstance(child, dict):  # A slice's children are numbers.
            yield from _nodes(child)


def _top_fields(node: Node) -> Iterator[str]:
    if node["type"] == "field":
        yield node["value"]
    elif node["type"] in ("current", "identity"):
        yield EVERYTHING
    elif node["type"] not in ("expref", "slice"):
        for child in node["children"][:1] if node["type"] in _CHAINS else node["children"]:
            yield from _top_fields(child)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(" ^.")[:300]
