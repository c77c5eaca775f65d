import pytest

from plugins.plugin_utils.use_cases._service import serve

ORIGIN = {"openshift_deployment_type": "origin"}


@pytest.mark.parametrize(
    ("arguments", "specs"),
    [
        ({"variables": ORIGIN | {"openshift_release": "3.9"}}, ["origin-docker-excluder*", "origin-excluder*"]),
        ({"variables": ORIGIN | {"enable_docker_excluder": "no"}, "target": "3.11"}, ["origin-excluder-3.11**"]),
        (
            {"variables": ORIGIN | {"enable_docker_excluder": "no"}, "target": "3.11", "phase": "nodes"},
            ["origin-excluder*"],
        ),
        ({"variables": ORIGIN | {"openshift_pkg_version": "-1.5.1", "enable_excluders": False}}, []),
    ],
)
def test_excluder_specs(arguments, specs):
    assert serve("excluder_specs", arguments) == {"answer": specs}


@pytest.mark.parametrize(
    ("content", "target", "statuses"),
    [
        ('{"node": {}}', None, []),
        ({"node": []}, None, ["fail"]),
        ("[node]\na=1", "3.9", []),
        ("[node]\na=1", "3.10", ["warn"]),
    ],
)
def test_fact_cache_problems(content, target, statuses):
    found = serve("fact_cache_problems", {"content": content, "target": target})["answer"]
    assert [each["status"] for each in found] == statuses


@pytest.mark.parametrize(
    ("identity", "build", "name"),
    [
        ({"node_name": "n"}, "3.9.103", "n"),
        ({"node_name": "n"}, "3.10.183", "host"),
        ({"override": "o", "override_file": "f"}, "3.10.183", "o"),
        ({"override": "o", "override_file": "f"}, "3.11.170", "f"),
        ({"override_file": "f"}, "3.11.22", "host"),
        ({"override_file": "f", "cloud_provider": "azure"}, "3.11.170", "f"),
        ({"override_file": "f", "cloud_provider": "vsphere"}, "3.11.170", "host"),
        ({"override_file": "f", "cloud_provider": "aws"}, "3.11.170", None),
    ],
)
def test_kubelet_node_name(identity, build, name):
    arguments = {"identity": {"hostname": "HOST", **identity}, "installer_version": build}
    assert serve("kubelet_node_name", arguments) == {"answer": name}


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("excluder_specs", {"variables": {}, "target": "3.9"}, "deployment type is not set"),
        ("kubelet_node_name", {"identity": "m001"}, "takes a dictionary with hostname"),
        ("fact_cache_problems", {"content": "[" * 5000}, "nested deeper"),
        ("judge", {"snapshot": {}, "settings": {}}, "is not a snapshot"),
    ],
)
def test_a_filter_refuses_bad_input_in_one_line(name, arguments, words):
    assert words in serve(name, arguments)["refusal"]
