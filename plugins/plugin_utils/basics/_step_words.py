# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The names that inventory_files/ still imports from here."""

from ...module_utils.repair._step import IN_INVENTORY, Step  # noqa: F401
from ._steps import from_data, ini_value  # noqa: F401


def in_words(step: Step) -> str:
    return step.words()
