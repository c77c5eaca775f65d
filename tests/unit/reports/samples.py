"""Reports written by hand, for the tests of the formats: any status, size or text, without a cluster to cause it."""

from plugins.plugin_utils.basics._finding import BLOCKING, WORST_FIRST
from plugins.plugin_utils.judge._counts import counted, division_of_repair

AWKWARD = "</script><!--<img src=x>]]>&amp;\"' {{ 7 * 7 }} $style $& \x00\x1b[2J \u202egnp \ud800 é"
AWKWARD_AS_SHOWN = "</script><!--<img src=x>]]>&amp;\"' {{ 7 * 7 }} $style $& \\x00\\x1b[2J \\u202egnp \\ud800 é"
COMMAND = "ansible 'node1,node2' -i hosts -b -m shell -a 'test -f /a && echo \"<b>\"'"
RUN = {
    "user": "root",
    "controller": "bastion",
    "inventory": ["/etc/ansible/hosts"],
    "ansible_version": "2.6.20",
    "probed_with": "1.1.0",
    "judged_with": "1.1.0",
}


def row(check, host, status="pass", summary="It is fine.", **fields):
    plain = {"evidence": {}, "breaks": None, "remedy": None}
    return {"check": check, "host": host, "status": status, "summary": summary, **plain, **fields}


def remedy(text, commands=(), inventory=(), disrupts=None, **fields):
    plain = {"text": text, "commands": list(commands), "inventory": list(inventory), "disrupts": disrupts}
    return plain | {"look": [], "steps": [], "by_hand": None} | fields


def gap(kind, text, hosts=(), checks=()):
    return {"kind": kind, "text": text, "hosts": list(hosts), "checks": list(checks)}


def report_of(results, **fields):
    fixes, worst = {}, {}
    for each in sorted(results, key=lambda each: WORST_FIRST.index(each["status"])):
        worst.setdefault(each["check"], each["status"])
        if each["remedy"] and each["status"] in (*BLOCKING, "warn"):
            fix = {name: each[name] for name in ("check", "status", "summary")} | each["remedy"]
            fixes.setdefault(repr(fix), fix | {"hosts": []})["hosts"] += [each["host"]] if each["host"] else []
    return {
        "verdict": "blocked" if set(BLOCKING) & set(worst.values()) else "pass",
        "cluster": "api.example.com",
        "run": RUN,
        "site": {},
        "phase": "control_plane",
        "source": "3.9",
        "target": "3.10",
        "installer_version": "3.10.21",
        "taken_at": "2019-03-02T11:02:00Z",
        "host_count": len({each["host"] for each in results} - {None}),
        "complete": True,
        "left_out": [],
        "gaps": [],
        "strict": False,
        "changes": None,
        "change_summary": None,
        "repair": None,
        "assumptions": [],
        **counted(results, fields.get("diff")),
        "checks": {check: f"What {check} asks." for check in worst},
        "fixes": list(fixes.values()),
        "waivers": [],
        "diff": None,
        "results": results,
    } | fields


def every_status(**since_baseline):
    enable = remedy("Enable the repository.", [COMMAND, "echo done"], ["openshift_release=v3.10"], "Restarts docker.")
    missing = {"summary": "No repository offers it.", "breaks": "Install docker excluder", "remedy": enable}
    waiver = {"reason": "CHG-1042: a disk is on order.", "expires": "2019-04-01", "status": "fail"}
    results = [
        row("excluders.available", "master1"),
        row("excluders.available", "node1", "fail", evidence={"found": "3.9.1", "specs": ["excluder*"]}, **missing),
        row("excluders.available", "node2", "fail", evidence={"found": "3.9.2"}, **missing),
        row("host.disk", "master1", "waived", "/var has 2 GB free.", waiver=waiver, remedy=remedy("Free 13 GB.")),
        row("host.disk", "node1", "warn", "/var is nearly full.", remedy=remedy("Prune the images.")),
        row("host.disk", "node2", "skipped", "It is outside --limit."),
        row("etcd.healthy", None, "unknown", "etcd did not answer.", remedy=remedy("Start etcd.")),
    ]
    gone = row("host.memory", "node2", "fail", "It has 4 GB.")
    changes = {"new": results[1:3], "fixed": [gone], "unchanged": results[6:], "waived": [], "not_checked": []}
    return report_of(results, diff={"baseline_taken_at": "2019-03-01T09:00:00Z", **changes, **since_baseline})


def repair_of(results, inventory="hosts", patch_dir=None):
    return division_of_repair(results) | {"options": ["-i", inventory], "patch_dir": patch_dir}


def every_section():
    """Each command of the repair, commands of every length, site values, and each kind of change since a baseline."""

    def for_hosts(number, prefix="node"):
        pattern = ",".join(f"{prefix}{each}.rack-{each}.example.com" for each in range(number))
        return f"ansible {pattern} -b -m shell -a 'cat /etc/pki/ca.crt | install -D /dev/stdin /etc/origin/ca.crt'"

    def stepped(where, **fields):
        return remedy("Do it.", [for_hosts(3)], steps=[{"where": where, "text": "Do it"}], **fields)

    waiver = {"reason": "CHG-7", "expires": None, "status": "fail"}
    host = "infra-node-01.east-1.example.com"
    results = [
        row("excluders.available", host, "fail", remedy=stepped("host")),
        row("node_name.variables", host, "fail", remedy=stepped("host", disrupts="Renames the host.")),
        row("inventory.removed_variables", None, "fail", remedy=stepped("inventory")),
        row("host.identity_provider_files", host, "warn", remedy=stepped("host")),
        row("host.kernel", host, "fail", remedy=remedy("Reboot.", [for_hosts(40), for_hosts(2)])),
        row("host.clock", host, "warn", remedy=remedy("Set it.", [for_hosts(300, "far")])),
        row("cluster.local_data", host, "warn", items=["shop/db-0"], remedy=remedy("Move the data.")),
        row("host.disk", host, "waived", waiver=waiver),
    ]
    kinds = ("new", "fixed", "waived", "unchanged", "not_checked")
    diff = {"baseline_taken_at": "2019-03-01T09:00:00Z"} | {kind: [each] for kind, each in zip(kinds, results)}
    moved = {
        "name": "openshift_rolling_restart_mode",
        "hosts": [host],
        "change": "changed",
        "before": "a",
        "after": "b",
    }
    changes = [moved | {"kind": kind} for kind in ("target", "installer", "version", "host", "repository", "variable")]
    repair = repair_of(results, patch_dir="/srv/site")
    return report_of(results, diff=diff, changes=changes, repair=repair, site={"change_ticket": "CHG-7"})


def partial():
    """Forty checks in two groups. node1 passes half of the second group, and node2 was outside --limit."""
    results = []
    for number in range(20):
        results += [row(f"inventory.check{number}", host) for host in ("master1", "node1", "node2")]
        results += [
            row(f"host.check{number}", "master1"),
            row(f"host.check{number}", "node1", "pass" if number % 2 else "skipped"),
            row(f"host.check{number}", "node2", "skipped", evidence={"gap": "limit"}),
        ]
    gaps = [gap("limit", "1 of 3 hosts outside --limit", ["node2"]), gap("selection", "only host", [], ["etcd.health"])]
    return report_of(results, complete=False, left_out=[each["text"] for each in gaps], gaps=gaps)


def awkward(text=AWKWARD):
    """The same text wherever a host or a user can put some."""
    fix = remedy(text, [text], [text], text, look=[text], steps=[{"where": "host", "text": text}], by_hand=text)
    said = {"evidence": {"found": text, "set_in": [text], text: text}, "breaks": text, "remedy": fix}
    waiver = {"reason": text, "expires": None, "status": "fail", "approved_by": text}
    results = [row(f"custom.{status}", text, status, text, **said) for status in WORST_FIRST]
    results[WORST_FIRST.index("waived")]["waiver"] = waiver
    diff = {"baseline_taken_at": text, "new": results[:1], "fixed": results[:1], "unchanged": [], "not_checked": []}
    diff["waived"] = []
    notes = {
        "complete": False,
        "left_out": [text],
        "gaps": [gap("setting", text, [text], [text])],
        "assumptions": [text],
    }
    notes |= {"cluster": text, "site": {text: text}, "run": RUN | {"user": text, "inventory": [text]}}
    change = {"kind": "variable", "name": text, "hosts": [text], "change": "changed", "before": text, "after": text}
    notes["changes"] = [change]
    fate = {"from": text, "to": text, "restarts": [text], "may_restart": [text], "reboots": True, "drained": True}
    notes["change_summary"] = {"hosts": [{"hosts": [text], **fate}], "drains": [[text]], "notes": [text]}
    notes["repair"] = repair_of(results, inventory=text)
    return report_of(results, diff=diff, checks={"custom.fail": text}, **notes)


def large(hosts, checks=70):
    """Twelve groups. The first check fails on every tenth host, and the second on the last host alone."""

    def outcome(check, number):
        name = f"node{number}.example.com"
        if (check == 0 and number % 10 == 0) or (check == 1 and number == hosts):
            return name, "fail", "It is broken.", {"evidence": {"found": f"/srv/{name}"}, "remedy": remedy("Fix it.")}
        return name, "pass", f"{name} is fine.", {}

    results = []
    for check in range(checks):
        for name, status, summary, fields in (outcome(check, number + 1) for number in range(hosts)):
            results.append(row(f"group{check % 12}.check{check}", name, status, summary, **fields))
    return report_of(results)
