"""Seeded inventories in the forms that sites write, and steps to take in them."""

import json
import re
from shlex import quote

import yaml

from plugins.plugin_utils.basics._steps import AddToGroup, MoveToGroup, RemoveVariable, SetVariable

SECRET = "hunter2"
MASTERS, NODES, NEW = ["m1.example.com", "m2.example.com"], ["n1.example.com", "n2.example.com"], "n9.example.com"
NAMES = ["openshift_release", "openshift_hostname", "openshift_schedulable", "openshift_node_groups"]
VALUES = ["v3.9", "3.10", "a b", "it's", True, False, 7, [{"name": "big", "labels": ["a=b"]}]]
CHILDREN = ["masters", "nodes", "new_nodes", "etcd"]


def variables(dice):
    found = {name: dice.choice(VALUES) for name in NAMES if dice.random() < 0.3}
    extras = {"ipmi": SECRET, "motd": f"{SECRET}\n####\n", "made": "{{ %s }}" % dice.choice(NAMES)}
    found |= {name: value for name, value in extras.items() if dice.random() < 0.06}
    return dict(dice.sample(sorted(found.items()), len(found)))


def inventory(dice):
    """The files by name. The first is the source."""
    members = {"masters": MASTERS, "nodes": MASTERS[: dice.randrange(2)] + NODES, "new_nodes": [NEW]}
    members["etcd"] = MASTERS[: dice.randrange(2)]
    order = dice.sample(CHILDREN, len(CHILDREN))
    groups = {
        name: {"hosts": {host: variables(dice) if dice.random() < 0.6 else {} for host in members[name]}}
        for name in order
    }
    for group in groups.values():
        group["vars"] = variables(dice) if dice.random() < 0.2 else {}
    shared = variables(dice) | {"ansible_user": "root"}
    files = (
        {"hosts": as_ini(dice, groups, shared)} if dice.random() < 0.5 else {"hosts.yml": as_yaml(dice, groups, shared)}
    )
    for name in ("group_vars/OSEv3.yml", "group_vars/all", f"host_vars/{NODES[0]}.yml"):
        if dice.random() < 0.25:
            files[name] = dump(dice, variables(dice) or {"containerized": False})
    return {name: as_saved(dice, text) for name, text in files.items()}


def as_ini(dice, groups, shared):
    def of_group(name, values):
        return [f"[{name}:vars]"] + [f"{key}={value!r}" for key, value in values.items()]

    sections = [["[OSEv3:children]", *groups], of_group("OSEv3", shared)]
    for name, group in groups.items():
        lines = [
            [host] + [f"{key}={quote(repr(value))}" for key, value in own.items()]
            for host, own in group["hosts"].items()
        ]
        sections.append([f"[{name}]"] + [" ".join(words + [f"# {SECRET}"] * (dice.random() < 0.1)) for words in lines])
        sections += [of_group(name, group["vars"])] if group["vars"] else []
    return (
        "\n".join("\n".join(lines) + "\n" * dice.randrange(2) for lines in dice.sample(sections, len(sections))) + "\n"
    )


def as_yaml(dice, groups, shared):
    for group in groups.values():
        group["hosts"] = {host: own or None for host, own in group["hosts"].items()}
    children = {
        name: {key: part for key, part in group.items() if part} or {"hosts": {}} for name, group in groups.items()
    }
    tree = {"OSEv3": dict(dice.sample([("vars", shared), ("children", children)], 2))}
    return dump(dice, {"all": {"children": tree}} if dice.random() < 0.5 else tree).replace(": null\n", ":\n")


def dump(dice, data):
    """Now and then with braces over several lines, or with the anchors that PyYAML gives to a shared list."""
    data = data if dice.random() < 0.2 else json.loads(json.dumps(data))
    style = {"default_flow_style": dice.choice([False, False, False, None]), "width": dice.choice([60, 200])}
    return yaml.safe_dump(
        data, sort_keys=False, indent=dice.choice([2, 4]), explicit_start=dice.random() < 0.5, **style
    )


def as_saved(dice, text):
    text = with_comments(dice, text, dice.randrange(3))
    return text.replace("\n", "\r\n") if dice.random() < 0.15 else text.rstrip("\n") if dice.random() < 0.15 else text


def with_comments(dice, text, count):
    """They go only where no value can take them in."""
    lines, end = text.splitlines(keepends=True), "\r\n" if "\r" in text else "\n"
    places = [0] + [number for number, line in enumerate(lines) if line.startswith("[") or line.rstrip().endswith(":")]
    for number in sorted(dice.choices(places, k=count), reverse=True):
        lines.insert(number, f"# Once {SECRET}{end}")
    return "".join(lines)


def changed(dice, text):
    """The file after a colleague has added comments, nodes and variables."""
    additions = [
        (r"(?m)^(n1)\.example\.com(?!:).*\n", r"\g<0>x\1\n"),
        (r"(?m)^( +)(n1)\.example\.com:", r"\1x\2:\n\g<0>"),
        (r"(?m)^( +)\w+\.example\.com:\n(?!\1 )", r"\g<0>\1   added: 1\n"),
        (r"(?m)^( *)ansible_user(=|: ).*\n", r"\g<0>\1added\g<2>1\n"),
        (r"(?m)^( *- +)a=b\n", r"\g<0>\1c=d\n"),
    ]
    for pattern, addition in dice.sample(additions, 2) if "{" not in text or text.count("\n[") else ():
        text = re.sub(pattern, addition, text, count=1)
    return with_comments(dice, text, 5)


def wishes(dice):
    """Each finding's host, and its steps."""
    names, hosts = dice.sample(NAMES, len(NAMES)), MASTERS + NODES + [NEW]
    one, other = dice.sample(hosts, 2)
    every = [
        (None, [SetVariable(names[0], dice.choice(VALUES), group=dice.choice(["OSEv3", "OSEv3", "all"]))]),
        (one, [SetVariable(names[1], dice.choice(VALUES), one, "nodes")]),
        (other, [SetVariable(names[1], dice.choice(VALUES), other, "nodes"), RemoveVariable(names[2], other)]),
        (None, [RemoveVariable(names[3])]),
        (None, [AddToGroup(MASTERS[1], dice.choice(["etcd", "nodes", "lb"]))]),
        (None, [MoveToGroup(NEW, "nodes", "new_nodes")]),
    ]
    return dice.sample(every, dice.randint(1, len(every)))
