# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a probe declares its answer, on Pythons that have no typing module.

A field's type is a string, unless it is a builtin. `NotRequired` marks a field that only some requests ask for, or that
a snapshot from an earlier release may lack. mypy and packaging/generator/ read these declarations.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict
else:

    def TypedDict(name, fields):
        return dict


Error = TypedDict("Error", {"kind": str, "message": str})
# A Failure replaces an answer, or a part of one.
Failure = TypedDict("Failure", {"error": Error})
