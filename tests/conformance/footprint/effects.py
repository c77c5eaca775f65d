"""From a run's tasks and differences: what it contacts, writes and names. The lab's own names become placeholders."""

import contextlib
import json
import re
from collections import defaultdict

import yaml

from tests.conformance.footprint.variables import hosts_of

_PLACEHOLDERS = {r"(master|node)1[.-]example[.-]com": "{host}", "atomic-openshift": "{prefix}", "//+": "/"}
_PASSING = re.compile(r"^/tmp/|~$|\.bak-|openshift-backup-|\.\d{8}|\.\d{4}-\d\d-\d\d")
_IMAGE = re.compile(r"\b(?!example)(?:[\w-]+\.)+(?:com|io)/[\w./-]+:[\w.-]+")
_FACT = re.compile(r"openshift\.\w+\.\w+")
_URL = re.compile(r"https?://[\w.-]+(?::\d+)?")
_PATH = re.compile(r"(?<![\w:/.-])/(?:etc|usr/local|var/lib)/[\w./:-]*\w")
_ASSIGNMENT = re.compile(r"^\s*([\w.-]+)\s*=(.*)", re.MULTILINE)
_WRITES = {"copy", "template", "lineinfile", "blockinfile", "replace", "ini_file", "yedit", "modify_yaml", "file"}


def _general(text):
    for pattern, placeholder in _PLACEHOLDERS.items():
        text = text if "://" in text and pattern == "//+" else re.sub(pattern, placeholder, text)
    return text


def _ran(rows):
    ran = (row for row in rows if row["on"] is not None and hosts_of(row))
    return [(row, arguments) for row in ran for arguments in row["arguments"] if arguments]


def used(rows):
    """By kind and value: on which hosts, from which variables and facts its tasks make it, and under which switch."""
    found = defaultdict(dict)
    for row, arguments in sorted(_ran(rows), key=lambda each: bool(each[0]["on"])):
        switch = row["on"][:1]
        sources = [read["name"] for read in row["reads"] if not read["through"]] + _FACT.findall(str(row["written"]))
        for kind, value in _things(row["action"], arguments) if not row["forgiven"] else ():
            use = found[kind].setdefault(_general(value), {"hosts": set(), "from": set(), "if": switch})
            if use["if"] == switch:
                use["hosts"].add("first_master" if arguments["delegate_to"] else hosts_of(row))
                use["from"].update(sources)
    return {
        kind: {value: {key: sorted(each) for key, each in use.items() if each} for value, use in sorted(uses.items())}
        for kind, uses in sorted(found.items())
    }


def _things(action, arguments):
    if action in ("service", "systemd") and arguments.get("name"):
        yield "units", arguments["name"]
    elif action == "wait_for" and arguments.get("port"):
        yield "addresses", f"tcp://{arguments.get('host', 'localhost')}:{arguments['port']}"
    elif action in ("command", "shell"):
        yield from (("addresses", url) for url in _URL.findall(arguments.get("_raw_params", "")))
        yield from (("files", path) for path in _lasting(_PATH.findall(arguments.get("_raw_params", ""))))
    elif action == "slurp" or (action == "copy" and arguments.get("remote_src")):
        yield from (("files", path) for path in _lasting([arguments["src"]]))
    elif action in ("lineinfile", "replace") and not arguments.get("create") and arguments.get("state") != "absent":
        yield from (("files", path) for path in _lasting([arguments.get("dest") or arguments.get("path")]))


def _lasting(paths):
    return [path for path in paths if str(path).startswith("/") and not _PASSING.search(path)]


def written(rows):
    """By hosts, the paths that a task writes if they are not as it wants them."""
    paths = defaultdict(set)
    for row, arguments in _ran(rows):
        target = arguments.get("src" if row["action"] == "yedit" else "dest") or arguments.get("path")
        if row["action"] in _WRITES and not row["on"] and arguments.get("state") != "list":
            paths[hosts_of(row)].update(map(_general, _lasting([target] if not arguments["delegate_to"] else [])))
    return {hosts: sorted(each) for hosts, each in sorted(paths.items()) if each}


def changed(differences):
    """By hosts, or "api", and by path: "added", "removed", or the keys that differ. Plain text has none."""
    places = {"master": "masters", "node": "nodes", "api": "api"}
    return {
        places[re.match("[a-z]+", place)[0]]: {
            _general(name): _change(name, **pair) for name, pair in pairs.items() if not _PASSING.search(name)
        }
        for place, pairs in differences.items()
    }


def _change(name, before, after):
    if before is None or after is None:
        return "added" if before is None else "removed"
    old, new = (dict(_leaves(_parsed(name, content))) for content in (before, after))
    return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))


def _parsed(name, content):
    if not isinstance(content, str):
        return content
    if name.endswith((".yaml", ".json", ".fact", ".kubeconfig")):
        with contextlib.suppress(yaml.YAMLError):
            return yaml.safe_load(content)
    return {} if "-----BEGIN " in content else dict(_ASSIGNMENT.findall(content))  # Base64 may end in "=".


def _leaves(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, f"{path}.{key}" if path else str(key))
    elif path:
        yield path, value


def images(rows, differences):
    """Those that a task is given, or would be given with an add-on on, and those that the run leaves named."""
    texts = [json.dumps(arguments) for _row, arguments in _ran(rows)]
    texts += [json.dumps(pair["after"]) for pairs in differences.values() for pair in pairs.values()]
    return sorted({image for text in texts for image in _IMAGE.findall(text)})
