"""What a plan says of a hop: builds, repositories, inventory, images, and what it does not know."""

from plugins.plugin_utils.reports import _plan_screen
from tests.lab.cluster import Repository
from tests.lab.journey import at_rest
from tests.lab.releases import Build
from tests.simulation.plans import blockers, hop_to, planned

OSE = "rhel-7-server-ose-{}-rpms".format


def test_builds_are_avoided_only_for_what_this_cluster_has():
    def avoided(cluster):
        (hop,) = planned(cluster, "3.6", checks="topology,cluster.default_kubeconfig")["hops"]
        return [(each["from"], each["before"], each["check"], each["hosts"]) for each in hop["avoid"]]

    cluster, master = at_rest("3.5"), ["master1.example.com"]
    lifts_masters = "topology.master_in_node_phase"
    assert avoided(cluster) == [
        ("3.6.69", "3.6.78", lifts_masters, master),
        ("3.6.80", "3.6.99", lifts_masters, master),
    ]
    cluster.host("master1").files["/root/.kube/config"] = None
    assert ("3.6.13", "3.6.145", "cluster.default_kubeconfig", master) in avoided(cluster)


def test_each_hop_switches_from_what_the_one_before_left_enabled():
    plan = planned(at_rest("3.7"), "3.10", checks="packages.openshift")
    assert [
        [(each["enable"], each["disable"]) for each in hop["repositories"]["switches"]] for hop in plan["hops"]
    ] == [
        [([OSE("3.8"), OSE("3.9")], [OSE("3.7")])],
        [([OSE("3.10")], [OSE("3.8"), OSE("3.9")])],
    ]


def test_a_later_releases_repository_is_off_until_its_hop():
    cluster = at_rest("3.6", "origin")
    cluster.host("node1").repositories.append("centos-openshift-origin39")
    first, second = planned(cluster, "3.9", checks="excluders")["hops"]
    assert first["repositories"]["switches"][1]["disable"] == ["centos-openshift-origin39"]
    assert "centos-openshift-origin39" in second["repositories"]["switches"][0]["enable"]
    assert blockers(first) == blockers(second) == set()


def test_a_mirror_of_another_name_is_known_by_what_it_offers():
    cluster = at_rest("3.9")
    cluster.repositories["next"] = cluster.repositories.pop(OSE("3.10"))
    cluster.repositories["later"] = cluster.repositories.pop(OSE("3.11"))
    first, second = planned(cluster, checks="packages.openshift", enable_repos="next")["hops"]
    assert [hop["repositories"]["switches"][0]["enable"] for hop in (first, second)] == [["next"], ["later"]]
    assert (first["results"], first["not_known"]) == ([], [])
    assert second["results"] == []
    assert [entry["checks"] for entry in second["not_known"]] == [["packages.openshift"], []]
    assert "What later will offer" in second["not_known"][1]["reason"]


def test_a_repository_that_the_hosts_lack_is_to_be_provided_and_its_rpms_are_not_known():
    cluster = at_rest("3.9")
    del cluster.repositories[OSE("3.10")]
    cluster.repositories[OSE("3.5")] = Repository([], fault=403)
    first, second = planned(cluster, checks="packages.openshift,excluders.repositories")["hops"]
    assert first["repositories"]["switches"][0]["lacking"] == [OSE("3.10")]
    assert (first["results"], first["not_known"][0]["checks"]) == ([], ["packages.openshift"])
    assert (second["results"], second["not_known"]) == ([], [])


def test_origins_repositories_come_from_the_archive_and_not_from_the_installer():
    cluster = at_rest("3.7", "origin")
    cluster.vars["openshift_enable_origin_repo"] = True
    del cluster.repositories["centos-openshift-origin38"], cluster.repositories["centos-openshift-origin39"]
    plan = planned(cluster, "3.9", checks="packages")
    screen = "\n".join(_plan_screen.render(plan, "plan.md"))
    assert "  Lacks   centos-openshift-origin38 and centos-openshift-origin39  master1" in screen
    assert ["[OSEv3:vars]", "openshift_enable_origin_repo=False"] in [
        edit["lines"] for edit in plan["hops"][0]["inventory"]
    ]
    commands = " ".join(plan["hops"][0]["commands"])
    assert "baseurl=https://vault.centos.org/7.9.2009/paas/x86_64/openshift-origin39/;" in commands
    assert ") > /etc/yum.repos.d/centos-openshift-origin38.repo" in commands


def test_a_pin_follows_the_hops_and_the_sites_own_is_kept_for_its_release():
    cluster = at_rest("3.9")
    cluster.repositories[OSE("3.11")].rpms += Build(cluster.target.deployment, "3.11.59").repository_rpms()
    cluster.vars |= {"openshift_pkg_version": "-3.11.59", "openshift_image_tag": "v3.9.31"}
    plan = planned(cluster, checks="inventory.versions,packages.openshift")
    assert [[edit["text"] for edit in hop["inventory"] if not edit["hosts"]] for hop in plan["hops"]] == [
        ["Set openshift_release=v3.10.", "Set openshift_pkg_version=-3.10.83.", "Set openshift_image_tag=v3.10.83."],
        ["Set openshift_release=v3.11.", "Set openshift_pkg_version=-3.11.59.", "Set openshift_image_tag=v3.11.59."],
    ]
    assert [hop["results"] for hop in plan["hops"]] == [[], []]


def test_a_variable_is_removed_in_the_hop_that_refuses_it_and_causes_nothing_later():
    cluster = at_rest("3.6")
    cluster.host("master1").vars["openshift_schedulable"] = False
    plan = planned(cluster, checks="inventory.control_plane,inventory.node_group_name,cluster.component_nodes")
    assert [[edit["check"] for edit in hop["inventory"] if edit["check"]] for hop in plan["hops"]] == [
        [],
        ["inventory.control_plane"],
        [],
        [],
    ]
    assert [hop["blocked"] for hop in plan["hops"]] == [False, True, False, False]


def test_node_groups_without_an_infra_node_block_3_11_while_the_cluster_has_none_yet():
    cluster = at_rest("3.9")
    for host in cluster.hosts:
        host.node.labels.pop("node-role.kubernetes.io/infra", None)
    assert not hop_to(planned(cluster, checks="cluster.component_nodes,inventory.node_group_name"), "3.11")["blocked"]
    cluster.host("master1").node.labels["region"] = "primary"
    assert hop_to(planned(cluster, checks="cluster.component_nodes,inventory.node_group_name"), "3.11")["blocked"]


def test_what_an_earlier_hop_replaces_is_not_known_and_no_pass():
    cluster = at_rest("3.9")
    first, second = planned(cluster, checks="host.node_settings,cluster.daemon_sets")["hops"]
    assert first["not_known"] == []
    assert second["results"] == []
    assert [entry["checks"] for entry in second["not_known"]] == [["cluster.daemon_sets", "host.node_settings"]]


def test_a_waiver_holds_in_every_hop():
    cluster = at_rest("3.9")
    cluster.host("node1").memory_gb = 4
    plan = planned(cluster, checks="host.memory", waivers=[{"check": "host.memory", "reason": "CHG-1"}])
    assert [[(row["status"], row["since"]) for row in hop["results"]] for hop in plan["hops"]] == [
        [("waived", None)],
        [("waived", "3.10")],
    ]


def test_each_edit_names_its_variables():
    cluster = at_rest("3.9")
    names = [f"openshift_logging_{part}_image_prefix" for part in ("curator", "fluentd", "kibana")]
    cluster.vars |= dict.fromkeys(names, "x")
    hop = hop_to(planned(cluster, "3.10", checks="inventory.removed_variables"), "3.10")
    (text,) = [edit["text"] for edit in hop["inventory"] if edit["check"]]
    assert all(name in text for name in names)


def test_a_pin_is_not_removed_where_the_builds_on_offer_are_unknown():
    cluster = at_rest("3.9")
    cluster.repositories[OSE("3.10")].rpms = []
    cluster.vars["openshift_pkg_version"] = "-3.9.31"
    hop = hop_to(planned(cluster, "3.10", checks="inventory.versions,packages.openshift"), "3.10")
    assert [(edit["text"], edit["steps"]) for edit in hop["inventory"] if "pkg_version" in edit["text"]] == [
        ("Change openshift_pkg_version.", [])
    ]
