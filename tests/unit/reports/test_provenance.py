"""What tells one report from another."""

import pytest
import yaml

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.basics._version import VERSION
from plugins.plugin_utils.glue._operator import operator_name
from plugins.plugin_utils.reports import _junit, _terminal
from tests.lab.addresses import LOAD_BALANCER
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.verdict import judged


def test_the_version_is_the_collections():
    assert yaml.safe_load((CHECKOUT / "galaxy.yml").read_text())["version"] == VERSION


def test_a_cluster_is_named_after_its_api():
    cluster = healthy(masters=3)
    assert judged(cluster, checks="topology")["cluster"] == LOAD_BALANCER
    del cluster.vars["openshift_master_cluster_hostname"]
    assert judged(cluster, checks="fact_cache")["cluster"] == LOAD_BALANCER


def test_a_single_master_gives_its_own_name_or_if_it_is_down_the_inventorys():
    cluster = healthy()
    master = cluster.host("master1")
    master.name = "first"
    assert judged(cluster, checks="node_name")["cluster"] == "master1.example.com"
    master.down = True
    assert judged(cluster, checks="node_name")["cluster"] == "first"


def test_the_sites_own_name_is_in_every_form():
    report = judged(healthy(), checks="topology", cluster_name=" Prod\neast ")

    assert "2 hosts of Prod east" in _terminal.headline(report)
    assert '<property name="cluster" value="Prod east" />' in _junit.render(report)


@pytest.mark.parametrize("name", [["a", "b"], "n" * 254])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(BadInput, match="preflight_cluster_name must be one name"):
        judged(healthy(), cluster_name=name)


@pytest.mark.parametrize(
    ("chosen", "shown"),
    [(None, {"ticket": "CHG-7"}), ("r*", {"rack": 4}), (["preflight_site_ticket"], {"ticket": "CHG-7"}), ([], {})],
)
def test_the_site_chooses_which_of_its_values_show(chosen, shown):
    cluster = healthy()
    cluster.vars["preflight_site_ticket"] = "CHG-7"
    cluster.host("master1").vars["preflight_site_rack"] = 4

    assert judged(cluster, checks="topology", show_site=chosen)["site"] == shown


def test_the_operator_is_the_person_behind_the_account(monkeypatch):
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setenv("LOGNAME", "account")
    assert operator_name({}) == "account"
    monkeypatch.setenv("SUDO_USER", "sudoer")
    assert (operator_name({}), operator_name({"awx_user_name": "launcher"})) == ("sudoer", "launcher")
