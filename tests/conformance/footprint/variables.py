"""From a run's tasks: which variables it evaluates, on which hosts, under which switches, and in which shapes."""

import re
from collections import defaultdict

from tests.conformance.case import WITHOUT_ADD_ONS

# A sample's error counts only if it is about the type. One about the sample's content says nothing of a site's value.
_WRONG_TYPE = re.compile(
    r"can only concatenate|unsupported operand|coercing to Unicode|not iterable|has no len|requires a list"
    r"|expects (a|first param)|{% if some text %}"
)
_LACKS_A_MEMBER = {
    "text": "unicode",
    "number": "int",
    "boolean": "bool",
    "null": "None(Type)?",
    "list": "list",
    "mapping": r"dict(?=.{0,12}has no attribute \W+(r?split|startswith))",
}
_ONLY_THE_FIRST = re.compile(r"inventory_hostname (==|in) .*(first|\.0|\[0\]|_ca_host)")
_QUOTED_NAME = re.compile(r"""['"]((?:openshift|os|osm|oreg|max|container|etcd)_\w+)['"]""")
# Every inventory sets these, so that they are set says nothing about a branch.
_ALWAYS_SET = ("openshift_deployment_type", "deployment_type", "openshift_release")


def hosts_of(row):
    """The lab has one master, so the play and the conditions have to say whether other masters would run a task."""
    play = " ".join(row["play"])
    if not row["host"].startswith("master"):
        return "nodes" if row["host"].startswith("node") else None
    if row["once"] or "first" in play or any(_ONLY_THE_FIRST.search(str(each["text"])) for each in row["conditions"]):
        return "first_master"
    return "etcd" if play.startswith("oo_etcd") and ":" not in play else "masters"


def evaluated(rows):
    """By name, its uses. A use that adds nothing to an earlier one is left out."""
    uses = defaultdict(list)
    for row in filter(hosts_of, rows):
        for read, on, off in _reads(row):
            use = _use(row, read, on, off)
            if not any(_covers(other, use) for other in uses[read["name"]]):
                kept = [other for other in uses[read["name"]] if not _covers(use, other)]
                uses[read["name"]] = [*kept, use]
    return dict(sorted(uses.items()))


def perhaps_evaluated(rows):
    """The names in the tasks that no single switch makes the lab run."""
    return sorted({name for row in rows for name in row.get("might_read", ())})


def named_by_plugins(tree):
    """The names in the sanity checks and the health checks, which read variables without a template."""
    files = [*tree.glob("roles/*/action_plugins/*.py"), *tree.glob("roles/*/openshift_checks/**/*.py")]
    return sorted({name for path in files for name in _QUOTED_NAME.findall(path.read_text())})


def _reads(row):
    inherited = row["off"][len(row["conditions"][-1]["off"]) :] if row["conditions"] else row["off"]
    own = {read["name"] for condition in row["conditions"] for read in condition["reads"]}
    for condition in row["conditions"]:
        off = condition["off"] + [gate for gate in inherited if gate[0] not in own]
        yield from ((read, condition["on"], off) for read in condition["reads"])
    if not row["forgiven"]:
        yield from ((read, row["on"], row["off"]) for read in row.get("reads", ()))
    if row["action"] == "sanity_checks":  # It templates what it takes from hostvars.
        yield from (({"name": name, "through": [], "errors": {}}, [], row["off"]) for name in row["hostvars"])


def _use(row, read, on, off):
    needed = {f"{name}={switch}" for name, switch in on[2]} if on else set()
    unless = {f"{name}={switch}" for name, switch in off if name not in (*_ALWAYS_SET, read["name"])}
    unless |= {f"{name}={switch}" for name in read["through"] for switch in ("set", "true", "false")}
    if on and on[0] in WITHOUT_ADD_ONS:  # The lab switches off what is on by default.
        needed, unless = set(), unless | {f"{on[0]}=false", f"{on[0]}=set"}
    use = {
        "hosts": hosts_of(row),
        "task": row["task"],
        "if": _condensed(needed),
        "unless": _condensed(unless),
        "refuses": sorted(shape for shape, error in read["errors"].items() if _is_about_the_type(shape, error)),
    }
    return {key: value for key, value in use.items() if value}


def _condensed(switches):
    """A name alone stands for any value."""
    names = {each.partition("=")[0] for each in switches}
    whole = {name for name in names if {f"{name}=set", f"{name}=true", f"{name}=false"} <= switches}
    return sorted(whole | {each for each in switches if each.partition("=")[0] not in whole})


def _is_about_the_type(shape, error):
    lacks = rf"'{_LACKS_A_MEMBER[shape]}\\*( object)?\\*'( object)? has no attribute"
    return bool(_WRONG_TYPE.search(error) or re.search(lacks, error))


def _covers(use, other):
    def part(each, key):
        return set(each.get(key, ()))

    return (
        (use["hosts"] == other["hosts"] or (use["hosts"], other["hosts"]) == ("masters", "first_master"))
        and part(use, "if") in (set(), part(other, "if"))
        and part(use, "unless") <= part(other, "unless")
        and part(use, "refuses") >= part(other, "refuses")
    )
