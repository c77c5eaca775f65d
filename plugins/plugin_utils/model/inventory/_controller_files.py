# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the snapshot says of the files on the controller that variables name."""

from ...snapshot._variables import Variables


def is_missing(variables: Variables, name: str) -> bool:
    """Whether the variable names a file that is known not to be there."""
    return variables.defines(name) and variables.get(name)["exists"] is False
