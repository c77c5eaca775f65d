# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A mypy plugin. By itself, mypy refuses answer["misspelt"], but not answer.get("misspelt")."""

from functools import partial
from typing import Callable, Optional

from mypy.plugin import MethodContext, Plugin
from mypy.plugins.common import try_getting_str_literals
from mypy.plugins.default import DefaultPlugin
from mypy.types import Type, TypedDictType

Hook = Optional[Callable[[MethodContext], Type]]


def _refuse_unknown_keys(usual: Hook, call: MethodContext) -> Type:
    if isinstance(call.type, TypedDictType):
        for key in try_getting_str_literals(call.args[0][0], call.arg_types[0][0]) or []:
            if key not in call.type.items:
                call.api.msg.typeddict_key_not_found(call.type, key, call.context)
    return usual(call) if usual else call.default_return_type


class KnownKeys(Plugin):
    def get_method_hook(self, fullname: str) -> Hook:
        if fullname == "typing.Mapping.get":
            return partial(_refuse_unknown_keys, DefaultPlugin(self.options).get_method_hook(fullname))
        return None


def plugin(version: str) -> type[Plugin]:
    return KnownKeys
