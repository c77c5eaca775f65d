# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The one error that reaches the operator."""


class BadInput(Exception):
    """The input cannot be judged. The message is one line that says what to change."""
