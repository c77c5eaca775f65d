"""The package probe on what RHEL 7 hosts have: Berkeley DB, plugins that make or rewrite repositories, slow links."""

import json
import os

import pytest

from tests.lab.mirror import Mirror
from tests.lab.package_host import PackageHost, private_network
from tests.lab.rpms import Rpm, large_repository, repository

NODE = "atomic-openshift-node"
RPMS = [Rpm(NODE, "3.5.5.3"), Rpm(NODE, "3.5.5.31"), Rpm("atomic-openshift-excluder", "3.5.5.3")]
TOKEN = "hunter2"

only_yum = pytest.mark.parametrize("host", ["yum"], indirect=True)


@pytest.fixture(autouse=True)
def mirror():
    with private_network(), Mirror("127.0.0.1") as server:
        server.serve("ose", repository(RPMS))
        yield server


@pytest.fixture(params=["dnf", "yum"])
def host(request, tmp_path):
    return PackageHost(request.param, tmp_path)


def outcomes(answer):
    """By repository: its state or its fault, and the plugin that it needs."""
    return {
        repo["id"]: (repo["error"]["kind"] if repo["error"] else repo["state"], repo.get("plugin"))
        for repo in answer["repos"]
    }


def offered_by(answer):
    return {build["repo"] for build in answer["builds"][NODE]}


def cache_as_a_plugin_would(host, mirror, *repo_ids):
    """Fill the host's cache through a URL that works, and take the repositories away again."""
    for repo_id in repo_ids:
        host.add_repo(repo_id, mirror.url("ose"))
    assert host.look_up(NODE) != [[]]
    for repo_id in repo_ids:
        (host.root / f"etc/yum.repos.d/{repo_id}.repo").unlink()
    host.configure("pluginpath=/etc/plugins")
    mirror.requests.clear()


def age_cache(host):
    for path in (host.root / "var/cache").rglob("*"):
        os.utime(path, (1e9, 1e9))


@only_yum
def test_the_rpm_database_is_closed_though_a_plugin_opens_it_again(host, mirror):
    host.install(RPMS[:1])
    host.add_repo("ose", mirror.url("ose"))
    host.write("/etc/locks", "")
    host.configure_plugin("versionlock", "enabled=1", "locklist=/etc/locks", "follow_obsoletes=1")

    assert offered_by(host.probe([NODE])) == {"ose", None}
    assert list(host.root.glob("var/lib/rpm/__db.reader.*")) == []


@only_yum
def test_a_dvds_repository_without_a_url_is_passed_over_as_by_yum(host, mirror):
    host.add_repo("ose", mirror.url("ose"))
    host.add_repo("InstallMedia", mediaid="1539194952.388971")

    assert outcomes(host.probe([NODE])) == {"InstallMedia": ("disabled", None), "ose": ("ok", None)}
    assert host.look_up(NODE) == [["3.5.5.3-1.el7", "3.5.5.31-1.el7"]]


def test_a_rewritten_repository_is_read_from_the_cache_and_its_plugin_is_never_loaded(host, mirror):
    cache_as_a_plugin_would(host, mirror, "rhui", "suse")
    host.add_plugin("amazon-id")
    host.add_plugin("susemanagerplugin")
    host.add_plugin("s3iam", "enabled=0")
    host.add_repo("rhui", mirrorlist=mirror.url("cds01.REGION.aws"))
    host.add_repo("rhui-uncached", mirror.url("cds01.REGION.aws"))
    host.add_repo("suse", mirror.url("wants-a-token"), susemanager_token=TOKEN)
    host.add_repo("plugin-off", mirror.url("absent"), s3_enabled=1)
    before = host.files()

    answer = host.probe([NODE])

    assert outcomes(answer) == {
        "rhui": ("ok", "amazon-id"),
        "rhui-uncached": ("not_cached", "amazon-id"),
        "suse": ("ok", "susemanagerplugin"),
        "plugin-off": ("not_found", None),
    }
    assert offered_by(answer) == {"rhui", "suse"}
    assert {request.repository for request in mirror.requests} == {"absent"}
    assert [path for path, file in host.files().items() if before.get(path, 0) != file and "/rpm/" not in path] == []
    assert TOKEN not in json.dumps(answer)
    assert [repo["stale"] for repo in answer["repos"] if repo["state"] == "ok"] == [False, False]

    age_cache(host)
    assert [repo["stale"] for repo in host.probe([NODE])["repos"] if repo["state"] == "ok"] == [True, True]


@only_yum
@pytest.mark.parametrize("folder", ["/var/lib/yum", "/var/cache/yum"])
def test_the_channels_of_a_registered_host_are_those_that_rhnplugin_saw_last(host, mirror, folder):
    cache_as_a_plugin_would(host, mirror, "ose-3.5", "unwanted")
    host.add_plugin("rhnplugin", "enabled = 1", "[unwanted]", "enabled = 0", "[ose-3.5]", f"exclude = {NODE}-3.5.5.31")
    assert outcomes(host.probe([NODE])) == {}

    host.write("/etc/sysconfig/rhn/systemid", "")
    assert outcomes(host.probe([NODE])) == {"rhnplugin": ("not_cached", "rhnplugin")}

    host.write(f"{folder}/rhnplugin.repos", "ose-3.5 OpenShift 3.5\nunwanted Optional\nnew Added today\n")
    answer = host.probe([NODE])

    assert outcomes(answer) == {
        "ose-3.5": ("ok", "rhnplugin"),
        "unwanted": ("disabled", None),
        "new": ("not_cached", "rhnplugin"),
    }
    assert [build["version"] for build in answer["builds"][NODE] if not build["hidden_by"]] == ["3.5.5.3"]
    assert not (host.root / "var/loaded").exists()


@only_yum
def test_with_an_unknown_plugin_only_a_fresh_cache_speaks_for_a_repository_that_refuses(host, mirror):
    cache_as_a_plugin_would(host, mirror, "ose")
    host.add_repo("ose", mirror.serve("ose", repository(RPMS), 403))
    host.add_plugin("fastestmirror", source="def postreposetup_hook(conduit): conduit.repo.baseurl.sort()")
    host.add_plugin("lists-urls", source="def config_hook(conduit): conduit.registerCommand('baseurl')")
    assert outcomes(host.probe([NODE])) == {"ose": ("forbidden", None)}

    host.add_plugin("site-login", source="def prereposetup_hook(conduit): conduit.repo.http_headers['Key'] = 'k'")
    answer = host.probe([NODE])
    assert (outcomes(answer), offered_by(answer)) == ({"ose": ("ok", "site-login")}, {"ose"})

    age_cache(host)
    assert outcomes(host.probe([NODE])) == {"ose": ("forbidden", "site-login")}
    assert not (host.root / "var/loaded").exists()


def test_a_slow_repository_is_told_from_a_silent_one_and_a_current_cache_cures_it(host, mirror):
    large = large_repository(RPMS)
    host.add_repo("cached", mirror.serve("cached", repository(RPMS)))
    host.look_up(NODE)
    mirror.fault("cached", "stalling")
    for fault in ("slow", "silent"):
        host.add_repo(fault, mirror.serve(fault, large, fault))

    found = {name: kind for name, (kind, _) in outcomes(host.probe([NODE], seconds=10)).items()}

    assert found == {"cached": "ok", "slow": "slow", "silent": "timeout"}
