# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether registries offer images to this host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._types import TypedDict
from ..registries._askers import Askers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401

RegistryOutcomes = TypedDict(
    "RegistryOutcomes",
    {
        "outcomes": "dict[str, str]",
        "for_installer": "NotRequired[dict[str, str]]",
        "login_tests": "NotRequired[dict[str, str]]",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> RegistryOutcomes
    """Each entry of ``images`` and ``for_installer`` lists the full names that one image may have."""
    askers = Askers(request, context)
    return {
        "outcomes": _until_found(request["images"], askers.as_docker),
        "for_installer": _until_found(request["for_installer"], askers.as_installer),
        "login_tests": askers.login_tests(request["login_tests"]) if request["login_tests"] else {},
    }


def _until_found(images, ask):
    # type: (list[list[str]], Callable[[str], str]) -> dict[str, str]
    outcomes = {}
    for names in images:
        for name in names:
            outcomes[name] = ask(name)
            if outcomes[name] == "found":
                break
    return outcomes
