# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs the fact_cache checks on one host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..plugin_utils.glue._ad_hoc import AdHocAction


class ActionModule(AdHocAction):
    GROUP = "fact_cache"
