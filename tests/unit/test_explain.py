import runpy

import pytest
import yaml

from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.use_cases._service import serve
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.verdict import judged, result

BY_ID = {check.id: check for check in CHECKS}


def explained(checks=None):
    return "\n".join(serve("explain", {"settings": {"checks": checks}})["answer"]["lines"])


def test_without_a_selection_it_lists_the_checks():
    assert [line.split()[0] for line in explained().split("\n")[:-2]] == sorted(BY_ID)


def test_it_says_what_a_check_reads_stands_for_and_wants():
    text = " ".join(explained("excluders.available").split())
    for part in (
        "Reads Which builds of some packages a host has",
        "openshift_pkg_version",
        'An excluder is not offered. At "Install docker excluder',
        "Builds: 3.3 from 3.3.90, 3.4 from 3.4.98, from 3.5.4.",
        "The real installer aborted in the case",
        "https://github.com/openshift/openshift-ansible/issues/7440",
        "Fix Enable the target's repository",
    ):
        assert part in text


def test_it_names_harm_that_is_no_abort():
    assert "Harms    The htpasswd file is written anew" in explained("host.htpasswd")


@pytest.mark.parametrize("selection", ["excluders", "excluders.*", ["excluders"], '["excluders"]'])
def test_it_takes_a_selection_as_the_checks_do(selection):
    assert explained(selection).count("CHECK ") == len([check for check in CHECKS if check.group == "excluders"])


def test_every_check_can_be_explained():
    assert explained("*").count("CHECK ") == len(CHECKS)


def test_a_wrong_name_gets_the_nearest():
    assert "Did you mean host.memory?" in serve("explain", {"settings": {"checks": "host.memroy"}})["refusal"]


def test_the_waiver_works_as_it_is_printed():
    text = explained("node_name.agree")
    waivers = yaml.safe_load(text[text.index("preflight_waivers:") :])["preflight_waivers"]
    cluster = healthy("3.9", "3.10")
    cluster.host("node1").hostname = "node1"
    assert result(judged(cluster, waivers=waivers), "node_name.agree", "node1")["status"] == "waived"


def test_a_checks_variables_are_its_own_and_not_its_files():
    assert "In the inventory: etcd_image and osm_etcd_image." in " ".join(explained("inventory.etcd_image").split())
    assert "In the inventory" not in explained("host.tuned")


def test_every_check_says_how_it_is_mended():
    assert [check.id for check in CHECKS if not check.fix] == [], 'End its docstring with a paragraph "Fix: ...".'


def test_the_shipped_evidence_is_current():
    document = runpy.run_path(str(CHECKOUT / "packaging/conformance_evidence.py"))["document"]
    assert (CHECKOUT / "plugins/plugin_utils/upstream/evidence.json").read_text() == document(), "Run: make docs"
