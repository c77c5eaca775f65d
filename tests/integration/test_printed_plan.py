"""A hop's commands, pasted from plan.md on a current controller. Its snapshot was taken on Ansible 2.6."""

from tests.lab.backups import own_backup
from tests.lab.journey import at_rest, prepare, run_phase
from tests.lab.paths import SYSTEM_PATH, TOOLS
from tests.lab.printed_plan import allow_reboots, paste, printed_steps
from tests.simulation.stored import read

# The lab has no route out, so these stand in for what the first step downloads.
DOWNLOADERS = {
    "git": r"""
        tree=$7 playbooks=$7/playbooks/byo/openshift-cluster/upgrades/v3_11
        mkdir -p $playbooks $tree/.tito/packages
        echo "${5#openshift-ansible-} ./" > $tree/.tito/packages/openshift-ansible
        printf '[defaults]\nansible_managed = its own ansible.cfg\n' > $tree/ansible.cfg
        for phase in control_plane nodes; do
            echo "[{hosts: masters, gather_facts: no, tasks: [debug: {msg: '$phase on {{ ansible_version.full }} with
                {{ lookup(\"config\", \"DEFAULT_MANAGED_STR\") }}'}]}]" > $playbooks/upgrade_$phase.yml
        done
    """,
    "micromamba": f"""
        mkdir -p $4/bin && ln -s {TOOLS}/ansible-2.6/bin/ansible-playbook $4/bin && ln -s /bin/true $4/bin/python
    """,
}


def test_a_hop_runs_as_printed(boot, bundle):
    cluster = at_rest("3.10")
    cluster.vars |= {"oreg_auth_user": "puller", "oreg_auth_password": "lab-registry-password"}
    cluster.host("master1").files |= dict.fromkeys(own_backup(None))
    allow_reboots(cluster)
    live = boot(cluster)
    (live.folder / "bin").mkdir()
    for name, script in DOWNLOADERS.items():
        (live.folder / "bin" / name).write_text("#!/bin/sh\n" + script)
        (live.folder / "bin" / name).chmod(0o755)
    env = {"PATH": f"{live.folder}/bin:{TOOLS}/dev/bin:{SYSTEM_PATH}"}
    taken = live.playbook(bundle / "plan.yml", extra_vars={"preflight_target": "3.11"}, controller="2.6")
    plan = live.playbook("ocp_upgrade.checks.plan", extra_vars={"preflight_snapshot": taken.report_dir})
    steps, outputs = printed_steps(plan, "Steps"), []

    def take(title):
        outputs.extend(paste(live, command, env=env) for command in steps.pop(title))

    take("Get the tools")
    live.on_host("master1", r"cd /usr/local/bin; printf '#!/bin/sh\necho oc $*' > oc; chmod +x oc").checked()
    take("The day before, migrate the storage")
    assert "oc adm migrate storage --include=* --loglevel=2 --confirm" in outputs[-1]
    live.on_host("master1", "rm /usr/local/bin/oc").checked()
    take("Switch the repositories")
    assert "3.11" in live.on_host("node1", "dnf repolist").checked()
    assert steps.pop("Edit the inventory") == []
    prepare(cluster, read(plan.report_dir, "plan.json")["hops"][0])
    cluster.host("master1").files |= dict.fromkeys(own_backup(None))
    live.refresh()
    take("Back up")
    for phase, title in (("control_plane", "Upgrade the control plane"), ("nodes", "Upgrade the nodes")):
        upgrade, confirm = steps.pop(title)
        output = paste(live, upgrade, env=env)
        assert f"{phase} on 2.6.20 with its own ansible.cfg" in (live.home / "openshift-ansible.log").read_text()
        assert "\nPRE-FLIGHT PASSED  " in output
        assert "WARN host.config_backup" not in output
        run_phase(cluster, phase)
        live.refresh()
        paste(live, confirm, env=env)
    (reboots,) = steps.pop("Reboot each host")
    paste(live, reboots.replace("sleep 10", "exit 1"), env=env)  # No host of the lab needs a second try.

    assert [live.on_host(name, "cat /var/log/reboots").checked() for name in ("master1", "node1")] == [
        "--on-active=2 systemctl reboot\n"
    ] * 2
    assert steps == {}
