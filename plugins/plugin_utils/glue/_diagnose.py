# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Asks for a diagnosis, and loads the YAML that it needs: RHEL 7's python3 has no PyYAML, but every Ansible has."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import yaml

from ._bridge import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def diagnose(settings, has_cluster):
    # type: (dict[str, Any], bool) -> Any
    answer = ask("diagnose", settings=settings, has_cluster=has_cluster)
    if "yaml_to_load" not in answer:
        return answer
    loaded = {text: _loaded(text) for text in answer["yaml_to_load"]}
    return ask("diagnose", settings=settings, has_cluster=has_cluster, loaded_yaml=loaded)


def _loaded(text):
    # type: (str) -> Any
    """BaseLoader makes only texts, lists and dictionaries. Aliases are refused, as a few can stand for gigabytes."""
    try:
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text, yaml.BaseLoader)):
            return None
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RuntimeError, ValueError):  # Also nesting that is too deep, and an escape past Unicode.
        return None
