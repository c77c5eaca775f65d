"""The names of the images that each build checks, pulls and runs."""

import pytest

from plugins.plugin_utils.basics._finding import Undecided
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.images import _image_names as names
from plugins.plugin_utils.model.images._component_images import of_components
from plugins.plugin_utils.model.images._image_format import is_sites_own
from plugins.plugin_utils.model.images._images import registry_in
from tests.lab.openshift import units
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate

TAG, RED_HAT = "openshift_image_tag", "registry.access.redhat.com"
STOCK = "openshift3/ose-${component}:${version}"
MIRROR, MASTERS_MIRROR = f"mirror.example.com/{STOCK}", f"masters.example.com/{STOCK}"


def modelled(cluster, build, host="master1", phase="upgrade"):
    snapshot = simulate(cluster, checks="images.pulled", installer_version=build, phase=phase)
    return upgrade_of(snapshot).host(cluster.host(host).name)


def host_of(build, host="master1", variables=(), phase="upgrade", **description):
    cluster = cluster_for(build, **{"nodes": int(host == "node1")} | description)
    cluster.vars.update(variables)
    return modelled(cluster, build, host, phase)


def short(images):
    return " ".join(image.rpartition("/")[2] for image in images)


@pytest.mark.parametrize(
    ("image", "registry"),
    [
        ("quay.io/a/b:1", "quay.io"),
        ("mirror:5000/b", "mirror:5000"),
        ("localhost/b", "localhost"),
        ("openshift3/ose:v3.9", None),
        ("ose:v3.9", None),
    ],
)
def test_the_registry_in_a_name(image, registry):
    assert registry_in(image) == registry


@pytest.mark.parametrize(("given", "own"), [(None, False), (f"{RED_HAT}/{STOCK}", False), (MIRROR, True)])
def test_a_format_is_the_sites_own_unless_an_installer_writes_it(given, own):
    assert is_sites_own(given) is own


@pytest.mark.parametrize(("build", "tag"), [("3.7.129", "v3.7.9"), ("3.9.103", "v3.9.31")])
def test_a_nodes_own_tag_counts_until_3_9(build, tag):
    cluster = cluster_for(build)
    cluster.host("node1").vars[TAG] = "v3.7.9"
    assert names.tag_of(modelled(cluster, build, "node1")) == tag


def test_no_tag_follows_from_rpms_that_are_not_offered():
    cluster = cluster_for("3.7.129", nodes=0)
    cluster.target_repository.rpms = []
    with pytest.raises(Undecided, match="follows the first master's rpms"):
        names.tag_of(modelled(cluster, "3.7.129"))


@pytest.mark.parametrize(
    ("build", "install", "tag", "is_open"),
    [
        ("3.7.129", "containerized", "", True),
        ("3.7.129", "containerized", "v3.7", False),
        ("3.7.129", "rpm", "", False),
        ("3.10.183", "atomic", "", False),
    ],
)
def test_the_tag_is_open_only_while_a_containerized_master_has_to_look_it_up(build, install, tag, is_open):
    assert names.tag_is_open(host_of(build, variables={TAG: tag}, install=install)) == is_open


@pytest.mark.parametrize(
    ("host", "install", "phase", "checked", "transit"),
    [
        ("master1", "rpm", "upgrade", ["latest", "v3.9.31"], []),
        ("master1", "rpm", "nodes", ["latest"], []),
        ("node1", "rpm", "upgrade", ["latest"], []),
        ("master1", "containerized", "upgrade", ["v3.9.31"] * 2, ["v3.8"]),
        ("master1", "containerized", "nodes", ["v3.9.31"], []),
        ("node1", "containerized", "upgrade", ["v3.9.31"], []),
    ],
)
def test_the_tags_that_the_step_through_3_8_adds(host, install, phase, checked, transit):
    subject = host_of("3.9.103", host, phase=phase, install=install)
    assert (names.checked_tags(subject), names.transit_tags(subject)) == (checked, transit)


@pytest.mark.parametrize(
    ("build", "variables", "image"),
    [
        ("3.9.103", {}, "openshift3/ose:v1"),
        ("3.9.103", {"osm_image": "mirror:5000/ose"}, "mirror:5000/ose:v1"),
        ("3.9.103", {"osm_image": "a/ose", "openshift_cli_image": "a/cli:2"}, "a/cli:2"),
        ("3.10.183", {}, f"{RED_HAT}/openshift3/ose-node:v1"),
        ("3.10.183", {"osn_image": "a/node:2"}, "a/node:2"),
        ("3.10.183", {"osn_image": "a/node:2", "openshift_cli_image": "a/cli:2"}, "a/cli:2"),
    ],
)
def test_the_image_that_oc_runs_from(build, variables, image):
    assert names.cli_image(host_of(build, variables=variables), "v1") == image


@pytest.mark.parametrize(
    ("build", "host", "variables", "containerized", "images"),
    [
        ("3.9.103", "master1", {}, True, "node:v1 openvswitch:v1 ose:v1"),
        ("3.9.103", "node1", {"openshift_use_openshift_sdn": False, "osn_image": "a/own"}, True, "own:v1"),
        ("3.10.183", "node1", {}, True, "ose-node:v1"),
        ("3.10.183", "node1", {}, False, "ose-node:v1"),
        ("3.10.183", "master1", {}, False, "ose-node:v1 ose-control-plane:v1 etcd:3.2.22"),
        (
            "3.10.183",
            "master1",
            {"osm_image": "a/own:2", "osm_etcd_image": "a/etcd:2"},
            False,
            "ose-node:v1 own:2 etcd:2",
        ),
        (
            "3.10.183",
            "master1",
            {"r_etcd_upgrade_version": "3.2.9"},
            False,
            "ose-node:v1 ose-control-plane:v1 etcd:3.2.9",
        ),
    ],
)
def test_what_a_host_runs_besides_the_images_of_every_node(build, host, variables, containerized, images):
    assert short(names.to_run(host_of(build, host, variables), "v1", containerized)[4:]) == images


def test_a_host_that_only_runs_etcd_starts_nothing_from_openshifts_images():
    assert names.to_run(host_of("3.10.183", "etcd1", etcd="separate"), "v1", True) == []


@pytest.mark.parametrize(("build", "heeded"), [("3.10.183", True), ("3.11.170", False)])
def test_the_masters_own_format_names_the_control_plane_and_the_web_console_in_3_10(build, heeded):
    master = host_of(build, variables={"oreg_url": MIRROR, "oreg_url_master": MASTERS_MIRROR})
    images = names.to_run(master, "v1", False) + list(of_components(master, "v1").values())
    own = [image for image in images if image.startswith("masters.")]
    assert short(own) == ("ose-control-plane:v1 ose-web-console:v1" if heeded else "")


@pytest.mark.parametrize(
    ("build", "url", "registry"),
    [
        ("3.11.99", "mirror.example.com/ose-${component}:${version}", "registry.redhat.io"),
        ("3.11.100", "mirror.example.com/ose-${component}:${version}", "mirror.example.com"),
        ("3.11.99", MIRROR, "mirror.example.com"),
        ("3.11.100", STOCK, "registry.redhat.io"),
        ("3.11.100", "mirror.example.com/a/b/" + STOCK, "mirror.example.com/a/b"),
    ],
)
def test_etcds_image_follows_an_oreg_url_that_names_a_registry(build, url, registry):
    master = host_of(build, variables={"oreg_url": url})
    assert names.to_run(master, "v1", False)[-1] == f"{registry}/rhel7/etcd:3.2.22"


@pytest.mark.parametrize(
    ("build", "host", "phase", "install", "checked"),
    [
        ("3.6.173.0.164", "master1", "upgrade", "rpm", False),
        ("3.9.103", "node1", "control_plane", "rpm", False),
        ("3.9.103", "etcd1", "upgrade", "containerized", True),
        ("3.9.103", "etcd1", "upgrade", "rpm", False),
        ("3.10.183", "etcd1", "upgrade", "atomic", False),
    ],
)
def test_where_the_health_check_asks_for_images(build, host, phase, install, checked):
    assert names.is_health_checked(host_of(build, host, phase=phase, install=install, etcd="separate")) == checked


@pytest.mark.parametrize(
    ("build", "variables", "containerized", "images"),
    [
        ("3.7.2", {}, False, ""),
        ("3.7.3", {}, False, "registry-console:v3.7"),
        ("3.7.3", {"osm_use_cockpit": False}, False, ""),
        ("3.7.3", {"openshift_cockpit_deployer_version": "2"}, False, "registry-console:2"),
        ("3.7.26", {"osn_image": "a/own"}, True, "registry-console:v3.7 node:v3.7.9 openvswitch:v3.7.9"),
        ("3.7.27", {"osn_image": "a/own"}, True, "registry-console:v3.7 own:latest openvswitch:v3.7.9"),
        ("3.10.47", {}, True, "registry-console:v3.7"),
        ("3.10.48", {}, True, "registry-console:v3.7.9 ose-node:v3.7.9"),
        ("3.10.48", {"openshift_hosted_manage_registry_console": False}, False, ""),
        ("3.10.48", {"openshift_cockpit_deployer_image": "a/own:2"}, False, "own:2"),
    ],
)
def test_what_the_health_check_asks_of_a_node_besides_the_images_of_every_node(build, variables, containerized, images):
    assert short(names.to_check(host_of(build, "node1", variables), "v3.7.9", containerized)[4:]) == images


@pytest.mark.parametrize(("variables", "image"), [({}, ""), ({"oreg_url": MIRROR}, "mirror.example.com/")])
def test_an_early_health_check_names_no_registry_of_its_own(variables, image):
    assert names.to_check(host_of("3.10.47", variables=variables), "v1", False)[0] == f"{image}openshift3/ose-pod:v1"


@pytest.mark.parametrize(("build", "image"), [("3.9.40", "a/short:1"), ("3.9.41", "a/long:1")])
def test_the_variable_by_which_an_etcd_host_is_checked(build, image):
    host = host_of(build, "etcd1", {"etcd_image": "a/short:1", "osm_etcd_image": "a/long:1"}, etcd="separate")
    assert names.to_check(host, "v1", True) == [image]


@pytest.mark.parametrize(
    ("build", "host", "phase", "install", "images"),
    [
        ("3.7.129", "master1", "upgrade", "rpm", ""),
        ("3.7.129", "master1", "control_plane", "containerized", "ose:v1 node:v1 openvswitch:v1 ose:v1"),
        ("3.9.103", "master1", "nodes", "containerized", "ose:v1"),
        ("3.7.129", "node1", "upgrade", "containerized", "ose:v1 node:v1 openvswitch:v1"),
        ("3.7.129", "node1", "control_plane", "containerized", ""),
        ("3.10.183", "node1", "nodes", "atomic", "ose-node:v1"),
    ],
)
def test_what_a_phase_pulls(build, host, phase, install, images):
    assert short(names.to_pull(host_of(build, host, phase=phase, install=install), "v1")) == images


@pytest.mark.parametrize(
    ("build", "host", "phase", "install", "running", "steps"),
    [
        ("3.7.129", "master1", "upgrade", "containerized", "3.1.0", "etcd:3.1.3 etcd:3.2.7"),
        ("3.7.129", "master1", "upgrade", "containerized", "3.2.7", ""),
        ("3.5.199", "master1", "upgrade", "containerized", "3.0.3", ""),  # This build compares minor versions.
        ("3.5.199", "master1", "upgrade", "containerized", "2.3.7", "etcd:3.0.15"),
        ("3.7.129", "master1", "upgrade", "containerized", "latest", ""),
        ("3.7.129", "master1", "upgrade", "containerized", None, ""),
        ("3.7.129", "master1", "nodes", "containerized", "3.1.0", ""),
        ("3.7.129", "master1", "upgrade", "rpm", "3.1.0", ""),
        ("3.10.183", "master1", "upgrade", "atomic", "3.1.0", ""),  # It moves into a static pod.
        ("3.10.183", "etcd1", "upgrade", "atomic", "3.1.0", "etcd:3.2.7"),
    ],
)
def test_the_images_that_a_containerized_etcd_upgrades_through(build, host, phase, install, running, steps):
    cluster = cluster_for(build, install=install, nodes=0, etcd="separate" if host == "etcd1" else "colocated")
    unit = units.container_unit("etcd_container", f"{RED_HAT}/rhel7/etcd:{running}")
    cluster.host(host).files |= unit if running else dict.fromkeys(unit)
    assert short(names.etcd_upgrades(modelled(cluster, build, host, phase))) == steps


@pytest.mark.parametrize(
    ("build", "deployment", "own", "default"),
    [
        ("3.11.136", "origin", "openshift/origin:latest", "openshift3/ose-pod:latest"),
        ("3.11.137", "origin", "openshift/origin:latest", "openshift/origin:latest"),
        ("3.11.154", "openshift-enterprise", "site/pod:v3.11", "openshift3/ose-pod:v3.11"),
    ],
)
def test_the_images_on_which_logins_are_tried(build, deployment, own, default):
    variables = {"oreg_url": "mirror.example.com/site/${component}:${version}"}
    master = host_of(build, variables=variables, deployment=deployment)
    assert names.login_test_images(master) == {"own": own, "default": default}


@pytest.mark.parametrize(
    ("build", "host", "phase", "deployment", "components"),
    [
        ("3.7.129", "master1", "upgrade", "origin", ""),
        ("3.9.0", "master1", "upgrade", "origin", ""),
        ("3.9.1", "master1", "upgrade", "origin", "web-console service-catalog template-service-broker"),
        (
            "3.11.170",
            "master1",
            "upgrade",
            "origin",
            "web-console console service-catalog template-service-broker "
            "docker-builder recycler ansible-service-broker",
        ),
        ("3.11.170", "master1", "nodes", "origin", ""),
        ("3.11.170", "node1", "upgrade", "origin", ""),
    ],
)
def test_the_components_whose_images_are_known(build, host, phase, deployment, components):
    assert list(of_components(host_of(build, host, phase=phase, deployment=deployment), "v1")) == components.split()
