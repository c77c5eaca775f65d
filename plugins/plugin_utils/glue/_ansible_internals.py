# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""All that the glue needs of Ansible beyond its plugin interface. Each function says why.

Tested on Ansible 2.3, 2.4, 2.6 and 2.9, and on ansible-core 2.16 and 2.22.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib

from ansible.plugins.action import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401


def raw_variables(hostvars, host):
    # type: (Any, str) -> Any
    """Indexing hostvars would hide an undefined variable, and before Ansible 2.5 would template them all."""
    return hostvars.raw_get(host)


@contextlib.contextmanager
def variables_read_through(hostvars, change):
    # type: (Any, Callable[[str, Any], Any]) -> Iterator[None]
    """The public way to show facts to a template is to return them, and they would then stay in the run."""
    original = hostvars.raw_get
    hostvars.raw_get = lambda host: change(host, original(host))
    try:
        yield
    finally:
        del hostvars.raw_get


def names_set_by_tasks(hostvars, host):
    # type: (Any, str) -> set[str]
    """A plugin gets facts, registered results and included variables merged with the inventory's own."""
    manager = hostvars._variable_manager
    names = set()  # type: set[str]
    for cache in (manager._fact_cache, manager._nonpersistent_fact_cache, manager._vars_cache):
        try:
            names.update(cache.get(host) or ())
        except KeyError:  # From ansible-core 2.19, the first is a bare cache plugin.
            continue
    return names


def extra_variables(hostvars):
    # type: (Any) -> list[str]
    """The same holds for those given with -e."""
    return list(hostvars._variable_manager.extra_vars)


def warnings_so_far():
    # type: () -> list[str]
    """They are Ansible's only record of an inventory source that it could not parse."""
    return list(display._warns)


def strategy_of(task):
    # type: (Any) -> Any
    """No variable holds it, and under the free strategy run_once does nothing."""
    return task._parent._play.strategy


def forget_remote_tmp(connection):
    # type: (Any) -> None
    """After a timeout, Ansible would connect again to remove its temporary folder, and hang again."""
    connection._shell.tmpdir = None


def read_through_vault(loader, path):
    # type: (Any, str) -> None
    """The public get_real_file would write the decrypted content to disk."""
    loader._get_file_contents(path)
