# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The filters. Each hands plain JSON to the judge."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ansible.errors import AnsibleFilterError
from ansible.utils.unsafe_proxy import wrap_var

from ..plugin_utils.glue._bridge import Refusal, ask
from ..plugin_utils.glue._plain import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def _ask(operation, **arguments):
    # type: (str, **Any) -> Any
    try:
        # An answer may quote a host, and a host's text is never a template.
        return wrap_var(ask(operation, **plain(arguments)))
    except Refusal as refusal:
        raise AnsibleFilterError(refusal.line)


def excluder_specs(variables, target=None, installer_version=None, phase="control_plane"):
    # type: (Any, Any, Any, str) -> Any
    if not hasattr(variables, "keys"):
        raise AnsibleFilterError(
            "excluder_specs takes a dictionary of variables, such as hostvars[inventory_hostname]."
        )
    wanted = re.compile(_ask("needs")["read"])
    read = dict((name, variables[name]) for name in variables if wanted.match(name))
    return _ask("excluder_specs", variables=read, target=target, installer_version=installer_version, phase=phase)


def fact_cache_problems(content, target=None, installer_version=None):
    # type: (Any, Any, Any) -> Any
    return _ask("fact_cache_problems", content=content, target=target, installer_version=installer_version)


def kubelet_node_name(identity, target=None, installer_version=None):
    # type: (Any, Any, Any) -> Any
    return _ask("kubelet_node_name", identity=identity, target=target, installer_version=installer_version)


def judge(snapshot, **settings):
    # type: (Any, **Any) -> Any
    return _ask("judge", snapshot=snapshot, settings=settings)


def report_diff(report, baseline):
    # type: (Any, Any) -> Any
    return _ask("report_diff", report=report, baseline=baseline)


class FilterModule:
    def filters(self):
        # type: () -> dict[str, Any]
        filters = (excluder_specs, fact_cache_problems, kubelet_node_name, judge, report_diff)
        return dict((each.__name__, each) for each in filters)
