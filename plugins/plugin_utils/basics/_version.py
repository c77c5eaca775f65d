# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""This collection's version. An installed collection has no galaxy.yml to read it from."""

VERSION = "1.2.0"
