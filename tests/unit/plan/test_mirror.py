"""What a plan tells a disconnected site to mirror."""

import fnmatch
import os
import subprocess

import pytest

from plugins.plugin_utils.reports import _plan_mirror
from tests.lab import public_registries
from tests.lab.addresses import REGISTRY
from tests.lab.healthy import add_registry, healthy
from tests.lab.journey import at_rest
from tests.simulation.plans import blockers, planned
from tests.simulation.verdict import judged


@pytest.mark.parametrize(
    ("source", "target", "description"),
    [
        ("3.4", "3.5", {"etcd": "embedded"}),
        ("3.7", "3.9", {}),
        ("3.9", "3.10", {"etcd": "separate"}),
        ("3.10", "3.11", {}),
        ("3.10", "3.11", {"deployment": "origin"}),
    ],
)
def test_a_mirror_that_holds_exactly_the_lists_passes_the_gate(source, target, description):
    cluster = healthy(source, target, **description)
    registry = add_registry(cluster, [])
    if target == "3.9":
        prefixes = ("openshift_web_console", "openshift_service_catalog_image", "template_service_broker")
        prefixes += ("ansible_service_broker_image",)
        cluster.vars |= {f"{name}_prefix": f"{REGISTRY}/openshift3/ose-" for name in prefixes}
        cluster.vars["openshift_cockpit_deployer_prefix"] = f"{REGISTRY}/openshift3/"
    (hop,) = planned(cluster, target, checks="images,packages,excluders")["hops"]
    mirror = hop["mirror"]
    assert None not in {each for pair in mirror["images"] for each in pair.values()}
    assert {pair["source"] for pair in mirror["images"]} <= public_registries.published(cluster)

    registry.images = [pair["destination"].removeprefix(REGISTRY + "/") for pair in mirror["images"]]
    cluster.withdrawn_images = public_registries.published(cluster) - {public_registries.EPEL_RELEASE}
    for name, repository in cluster.repositories.items():
        repository.rpms = [rpm for rpm in repository.rpms if name in mirror["repositories"] and _is_listed(rpm, mirror)]

    assert blockers(judged(cluster, installer_version=hop["installer"])) == set()


def _is_listed(rpm, mirror):
    return any(spec == rpm.name or fnmatch.fnmatch(f"{rpm.name}-{rpm.version}", spec) for spec in mirror["rpms"])


def pairs_for(release, target, **variables):
    cluster = at_rest(release)
    cluster.vars |= variables
    (hop,) = planned(cluster, target, checks="images,packages.openshift")["hops"]
    return {pair["destination"]: pair["source"] for pair in hop["mirror"]["images"]}


def test_a_source_is_found_under_satellites_names_and_never_for_the_sites_own_image():
    pairs = pairs_for(
        "3.10",
        "3.11",
        oreg_url="sat.example.com:5000/acme-ocp-openshift3_ose-${component}:${version}",
        openshift_console_image_name="sat.example.com:5000/acme/portal:7",
    )
    assert pairs["sat.example.com:5000/acme-ocp-openshift3_ose-web-console:v3.11"] == (
        "registry.redhat.io/openshift3/ose-web-console:v3.11"
    )
    assert pairs["sat.example.com:5000/acme/portal:7"] is None


def test_short_names_go_to_the_additional_registry_and_without_a_mirror_nowhere():
    pairs = pairs_for("3.6", "3.7", openshift_docker_additional_registries="mirror.example.com")
    assert (
        pairs["mirror.example.com/openshift3/ose-pod:latest"] == "registry.access.redhat.com/openshift3/ose-pod:latest"
    )
    assert list(pairs_for("3.6", "3.7")) == [None]


@pytest.mark.parametrize(
    ("arguments", "mirror", "calls", "not_copied"),
    [
        (["copy", "--all"], "", ["--all docker://a.io/x:1 docker://m.io/y:1"], 2),
        (["copy"], "n.io", ["docker://a.io/x:1 docker://m.io/y:1", "docker://a.io/z:1 docker://n.io/z:1"], 1),
        (["save", "out"], "", ["docker://a.io/x:1 dir:out/a.io_x_1", "docker://a.io/z:1 dir:out/a.io_z_1"], 1),
        (["load", "out"], "", ["dir:out/a.io_x_1 docker://m.io/y:1"], 2),
    ],
)
def test_the_script_copies_each_pair_and_names_what_it_cannot(tmp_path, arguments, mirror, calls, not_copied):
    pairs = [("a.io/x:1", "m.io/y:1"), ("a.io/z:1", None), (None, "m.io/$(own):1")]
    images = [{"source": source, "destination": destination} for source, destination in pairs]
    files = _plan_mirror.render(
        {"hops": [{"images": [], "mirror": {"images": images, "rpms": [], "repositories": []}}]}
    )
    for name, text in (files | {"skopeo": '#!/bin/sh\necho "$@"\n'}).items():
        (tmp_path / name).write_text(text)
    (tmp_path / "skopeo").chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "MIRROR": mirror}

    run = subprocess.run(["sh", "mirror-images.sh", *arguments], cwd=tmp_path, env=environment, capture_output=True)

    assert run.stdout.decode().splitlines() == ["copy " + call for call in calls]
    assert (run.returncode, run.stderr.count(b"NOT COPIED"), b"$(own)" in run.stderr) == (1, not_copied, True)
