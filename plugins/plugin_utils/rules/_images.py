# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images checks."""

from .._check import Group

GROUP = Group("images")
