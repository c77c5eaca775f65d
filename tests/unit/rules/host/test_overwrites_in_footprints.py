"""Each file, key of master-config.yaml and image in the real installer's footprints is known to a check."""

import json
import re
from fnmatch import fnmatch

import pytest

from plugins.plugin_utils.basics._knowledge import FOLDER
from plugins.plugin_utils.releases._overwrites import OVERWRITES
from plugins.plugin_utils.releases._versions import numbers
from tests.lab.installation import MASTER_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate

FOOTPRINTS = sorted(FOLDER.parent.glob("upstream/footprints/*.json"))
ACCOUNTED_FOR = {
    "other checks do": r"/etc/yum\.conf|.*/openshift\.fact|.*/scheduler\.json|.*/master\.env|.*node-config\.yaml"
    r"|imageConfig\.format|projectConfig\.defaultNodeSelector|oauthConfig\.identityProviders.*",
    "they are made from what the cluster has": r".*\.(crt|key|kubeconfig|pem)|/usr/s\w+/.*|networkConfig\..*",
    "the inventory's login is added to the others": r".*/\.docker/config\.json",
    "they are retired, or a copy": r".*/(etcd_container|etcd|\{prefix\}-master)\.service|.*\.backup|assetConfig.*",
    "they are the switches of pod presets": r"admissionConfig\.pluginConfig\.PodPreset\..*|.*\.runtime-config",
}


@pytest.mark.parametrize("footprint", FOOTPRINTS, ids=lambda path: path.stem)
def test_nothing_that_the_installer_changed_is_unaccounted_for(footprint):
    due = [each for each in OVERWRITES if numbers(footprint.stem) in each.builds]
    groups = [phase["changed"] for phase in json.loads(footprint.read_text()).values()]
    files = [each for changed in groups for group, hosts in changed.items() if group != "api" for each in hosts.items()]
    paths = {path for path, _ in files if not any(fnmatch(path, glob) for each in due for glob in each.paths)}
    keys = {key for path, changed in files if path == MASTER_CONFIG for key in changed}
    patterns = [pattern for each in due if MASTER_CONFIG in each.paths for pattern in each.only]
    keys = {key for key in keys if not any(re.match(pattern, key + "=") for pattern in patterns)}
    assert files
    assert sorted(each for each in paths | keys if not re.fullmatch("|".join(ACCOUNTED_FOR.values()), each)) == []


@pytest.mark.parametrize("footprint", FOOTPRINTS, ids=lambda path: path.stem)
def test_the_gate_asks_for_every_image_that_the_installer_named(footprint):
    for phase, recorded in json.loads(footprint.read_text()).items():
        cluster = cluster_for(footprint.stem, control_plane_done=phase == "nodes")
        snapshot = simulate(cluster, checks="images", phase=phase, installer_version=footprint.stem)
        asked = json.dumps(snapshot["cluster"])
        named = [
            image for image in recorded["images"] if image.startswith("registry.") and not image.endswith("latest")
        ]
        assert [image for image in named if image not in asked] == []
