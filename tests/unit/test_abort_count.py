"""The command that counts the aborts, on a small tree in openshift-ansible's layout."""

import textwrap

import pytest
import yaml

from tests.upstream.aborts import kinds, record
from tests.upstream.aborts.__main__ import main
from tests.upstream.aborts.tasks import Task

ENTRY = "playbooks/byo/openshift-cluster/upgrades/v3_11"
TREE = {
    ".tito/packages/openshift-ansible": "3.11.7-1 ./",
    f"{ENTRY}/upgrade_control_plane.yml": """\
        - import_playbook: ../../../../shared.yml
          vars: {installing: false}
        """,
    f"{ENTRY}/upgrade_nodes.yml": """\
        - hosts: nodes
          gather_facts: no
          tasks:
          - include_role: {name: node, tasks_from: upgrade}
            vars: {step: drain}
          - include_tasks: "{{ site_hook }}"
        """,
    "playbooks/shared.yml": """\
        - hosts: masters
          roles:
          - master
          - {role: installer, when: installing | bool}
          post_tasks:
          - block:
            - {name: Rescued, command: /bin/false}
            rescue:
            - fail: {msg: "No."}
        """,
    "roles/master/meta/main.yml": "dependencies: [{role: base}]",
    "roles/master/tasks/main.yml": """\
        - {name: Write the configuration, template: {src: a.j2, dest: /etc/a}, notify: restart}
        - include_tasks: "cloud_{{ cloud }}.yml"
        """,
    "roles/master/tasks/cloud_aws.yml": "- {name: On AWS, assert: {that: a}}",
    "roles/master/tasks/cloud_gce.yml": "- {name: On GCE, assert: {that: a}}",
    "roles/master/handlers/main.yml": """\
        - {name: verify, uri: {url: a}}
        - {name: restart, service: {name: a}, notify: verify}
        - {name: never notified, service: {name: a}}
        """,
    "roles/base/tasks/main.yaml": "- {name: Install, package: name=a}",
    "roles/installer/tasks/main.yml": "- {name: Only when installing, command: a}",
    "roles/node/tasks/main.yml": "- {name: Not asked for, command: a}",
    "roles/node/tasks/upgrade.yml": "- import_tasks: '{{ step }}.yml'\n- import_tasks: upgrade.yml",
    "roles/node/tasks/drain.yml": "- debug: {msg: a}\n- {name: Drain, command: oc adm drain a}",
}


@pytest.fixture
def tree(tmp_path):
    for name, text in TREE.items():
        path = tmp_path / "tree" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
    return tmp_path / "tree"


def test_it_lists_what_the_two_playbooks_reach_and_nothing_else(tree, tmp_path, capsys):
    main([str(tree), "--into", str(tmp_path / "counted")])

    assert record.load(tmp_path / "counted/3.11.7.tsv") == [
        (f"{ENTRY}/upgrade_nodes.yml", 6, "hook", "", "include_tasks"),
        ("playbooks/shared.yml", 1, "connection", "", "Gathering Facts"),
        ("playbooks/shared.yml", 9, "refusal", "", "fail"),
        ("roles/base/tasks/main.yaml", 1, "package", "", "Install"),
        ("roles/master/handlers/main.yml", 1, "wait", "", "verify"),
        ("roles/master/handlers/main.yml", 2, "service", "", "restart"),
        ("roles/master/tasks/cloud_aws.yml", 1, "refusal", "", "On AWS"),
        ("roles/master/tasks/cloud_gce.yml", 1, "refusal", "", "On GCE"),
        ("roles/master/tasks/main.yml", 1, "write", "rewrite", "Write the configuration"),
        ("roles/node/tasks/drain.yml", 2, "api", "removal", "Drain"),
    ]
    assert capsys.readouterr().out == "3.11.7: 10 tasks can stop the run, and 2 can destroy something.\n"


@pytest.mark.parametrize("lost", [".tito/packages/openshift-ansible", "roles/node/tasks/drain.yml"])
def test_a_tree_with_a_hole_is_refused_and_not_undercounted(tree, tmp_path, lost):
    (tree / lost).unlink()
    with pytest.raises(SystemExit, match="2"):
        main([str(tree), "--into", str(tmp_path / "counted")])
    assert not (tmp_path / "counted").exists()


@pytest.mark.parametrize(
    ("body", "stops", "destroys"),
    [
        ("{command: a, ignore_errors: yes}", None, None),
        ("{command: a, failed_when: false, until: b}", None, None),
        ("{command: a, async: 60, poll: 0}", None, None),
        ("{command: oc get nodes, until: b}", "wait", None),
        ("{package: {name: a}, until: b}", "package", None),
        ("{package: {name: a, state: absent}}", "package", "removal"),
        ("{command: docker run --rm a}", "image", None),
        ("{action: openshift_health_check}", "refusal", None),
        ("{local_action: command mktemp}", "command", None),
        ("{slurp: {src: /etc/a}}", "read", None),
        ("{stat: {path: /etc/a}}", None, None),
        ("{stat: {path: /etc/a}, until: b}", "wait", None),
        ("{set_fact: {a: 1}}", None, None),
        ("{set_fact: {a: '{{ b.c }}'}}", "expression", None),
        ("{copy: {dest: '{{ mktemp.stdout }}/a'}}", "write", None),
        ("{copy: {dest: /etc/a, force: no}}", "write", None),
        ("{file: path=/etc/a state=absent, failed_when: false}", None, "removal"),
        ("{yedit: {src: /etc/a, key: b, state: absent}}", "write", "edit"),
        ("{oc_obj: {kind: node, state: list}}", "api", None),
        ("{oc_obj: {kind: dc, name: a}}", "api", "reset"),
        ("{command: oc adm policy reconcile-sccs -o name}", "api", None),
        ("{command: oc adm policy reconcile-sccs --confirm}", "api", "reset"),
    ],
)
def test_the_kind_of_a_task(body, stops, destroys):
    task = Task("a.yml", yaml.safe_load(body))
    assert (kinds.stops(task), kinds.destroys(task)) == (stops, destroys)
