import pytest
import yaml

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.snapshot._setting_names import unknown_settings
from plugins.plugin_utils.snapshot._settings import OPTIONS, read_settings
from tests.lab.paths import CHECKOUT


def settings_of(variables=None, installer=None, **given):
    inventory = {"groups": {"masters": ["m"]}, "hosts": {"m": {"variables": variables or {}}}}
    return read_settings(
        {"settings": given, "inventory": inventory, "controller": {"installer": {"version": installer}}}
    )


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("3.11", 11),
        (3.11, 11),
        ("v3.11", 11),
        (" V3.10 ", 10),
        ("3.11.170", 11),
        ("1.5", 5),
        (1.5, 5),
        ("v3.6.0-rc.0", 6),
    ],
)
def test_the_target_as_people_type_it(typed, target):
    assert settings_of(target=typed).target == (3, target)


@pytest.mark.parametrize(
    ("variables", "installer", "target", "origin"),
    [
        ({"openshift_release": "3.9"}, "3.10.83", 10, "the installer"),
        ({"openshift_release": "v3.7.2", "openshift_pkg_version": "-3.9.0"}, None, 7, "openshift_release"),
        ({"openshift_release": "", "openshift_pkg_version": "-3.11*"}, None, 11, "openshift_pkg_version"),
        ({"openshift_image_tag": "v1.4.1"}, None, 4, "openshift_image_tag"),
    ],
)
def test_an_inferred_target(variables, installer, target, origin):
    settings = settings_of(variables, installer)
    assert (settings.target, settings.target_origin) == ((3, target), origin)


@pytest.mark.parametrize(
    ("installer", "build"),
    [("3.11.59", (3, 11, 59)), ("openshift-ansible-3.11.59-1", (3, 11, 59)), ("3.11", None), ("3.10.83", None)],
)
def test_a_build_counts_only_if_it_is_the_targets(installer, build):
    assert settings_of(target="3.11", installer_version=installer).build == build


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "The target release is not known"),
        ({"variables": {"openshift_image_tag": "latest"}}, "The target release is not known"),
        ({"target": 3.1}, "preflight_target arrived as the number 3.1"),
        ({"variables": {"openshift_release": 3.1}}, "openshift_release arrived as the number 3.1"),
        ({"target": "3.8"}, "only passes through"),
        ({"target": "4.1"}, "not one of the releases"),
        ({"target": "newest"}, "not one of the releases"),
        ({"target": "3.11", "phase": "node"}, "Did you mean nodes?"),
        ({"target": "3.11", "timeout": "2m"}, "preflight_timeout is 2m"),
        ({"target": "3.11", "strict": "ture"}, "Give true or false"),
        ({"target": "3.11", "timeout": 0}, "5 or more seconds"),
        ({"target": "3.11", "installer_version": "new"}, "not a build"),
        ({"target": "3.11", "checks": [{"id": "x"}]}, "must be a list of names"),
    ],
)
def test_a_refusal_names_the_cause(given, words):
    with pytest.raises(BadInput) as refusal:
        settings_of(**given)
    assert words in str(refusal.value)


@pytest.mark.parametrize("checks", ["a, b,", ["a", "b"], ["a,b"]])
def test_a_list_may_be_a_string(checks):
    assert settings_of(target="3.11", checks=checks).checks == ("a", "b")


def test_the_role_documents_every_option():
    specs = yaml.safe_load((CHECKOUT / "roles/preflight/meta/argument_specs.yml").read_text())
    documented = set(specs["argument_specs"]["main.yml"]["options"])
    assert documented == {f"preflight_{option}" for option in OPTIONS if option != "snapshot"}


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("preflight_traget", "target"),
        ("preflight_custom_check", "custom_checks"),
        ("preflight_stirct", "strict"),
        ("preflight_enabled_repos", "enable_repos"),
        ("preflight_reportdir", "report_dir"),
        ("Preflight_Waivers", "waivers"),
        ("pre_flight_target", "target"),
    ],
)
def test_a_misspelt_setting_is_refused(name, meant):
    with pytest.raises(BadInput, match=f"{name} is not a setting. Did you mean preflight_{meant}"):
        unknown_settings([name])


def test_other_names_are_the_sites_own():
    own = ["preflight_dir", "preflight_installer", "preflight_logs", "preflight_phase2", "preflight_report_url"]
    public = ["cluster_name", "log", "repair_disruptive", "site_target", "verdict", "private_run", "target"]
    assert unknown_settings([*own, *(f"preflight_{name}" for name in public), "prefix"]) == own
