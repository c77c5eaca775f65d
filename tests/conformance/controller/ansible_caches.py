"""Remembers what Ansible 2.6 to 2.9 work out again for every task. No result changes. Python 2.7."""

from __future__ import absolute_import

import copy
import os

import jinja2
from ansible.plugins import loader
from ansible.utils import unsafe_proxy
from ansible.vars import clean

_PLAIN = (unsafe_proxy.AnsibleUnsafeText, bool, int, float, type(None))


def install():
    os.path.realpath = _remembering(os.path.realpath)
    clean.deepcopy = _copy_of_facts
    unsafe_proxy._wrap_dict = _marking_once(unsafe_proxy._wrap_dict)
    jinja2.Environment.compile = _compiling_once(jinja2.Environment.compile)
    for plugins in (loader.connection_loader, loader.filter_loader, loader.test_loader, loader.vars_loader):
        plugins.all = _listing_once(plugins, plugins.all)


def _remembering(function):
    results = {}
    return lambda argument: results.get(argument) or results.setdefault(argument, function(argument))


def _copy_of_facts(value):
    if isinstance(value, dict):
        return {key: _copy_of_facts(item) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, list) else value


def _is_marked(value):
    kind = type(value)
    if kind is dict:
        return all(map(_is_marked, value.values()))
    return all(map(_is_marked, value)) if kind is list else kind in _PLAIN


def _marking_once(mark):
    return lambda facts: facts if _is_marked(facts) else mark(facts)


def _listing_once(plugins, list_all):
    lists = {}

    def listed(**options):
        key = repr((plugins._get_paths(), options))
        if key not in lists:
            lists[key] = list(list_all(**options))
        return lists[key]

    return listed


def _compiling_once(compile_template):
    codes = {}

    def compiled(environment, source):
        key = (source, environment.variable_start_string, environment.trim_blocks, environment.lstrip_blocks)
        if key not in codes:
            codes[key] = compile_template(environment, source)
        return codes[key]

    # Only a template from a file comes with a name.
    return lambda self, source, *name: compile_template(self, source, *name) if name else compiled(self, source)
