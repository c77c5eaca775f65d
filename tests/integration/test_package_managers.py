"""One contract for the package probe, on real dnf and on yum. REAL_YUM_PYTHON names a Python with real yum."""

import json
import os
import platform
import shutil
import subprocess
from datetime import datetime, timedelta, timezone
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from plugins.plugin_utils.model.packages._offers import spec_matches
from tests.lab.mirror import Mirror, Tls
from tests.lab.package_host import PackageHost, private_network
from tests.lab.rpms import Rpm, large_repository, repository

NODE = "atomic-openshift-node"
EXCLUDER = "atomic-openshift-excluder"
OLD = [Rpm(NODE, "3.4.1.44"), Rpm(EXCLUDER, "3.4.1.44")]
NEW = [Rpm(NODE, "3.5.5.3"), Rpm(NODE, "3.5.5.31"), Rpm(EXCLUDER, "3.5.5.3")]
SECRET = "hunter2"
SITE_FILE = "/etc/yum.repos.d/site.repo"
CLOSED_PORT = "http://127.0.0.1:1/repo"


@pytest.fixture(autouse=True)
def mirror():
    with private_network(), Mirror("127.0.0.1") as server:
        server.serve("old", repository(OLD))
        server.serve("new", repository(NEW))
        yield server


@pytest.fixture(params=["dnf", "yum"])
def host(request, tmp_path):
    return PackageHost(request.param, tmp_path)


@pytest.fixture
def both_repos(host, mirror):
    host.add_repo("old", mirror.url("old"))
    host.add_repo("new", mirror.url("new"))


def states(answer):
    return {repo["id"]: repo["error"]["kind"] if repo["error"] else repo["state"] for repo in answer["repos"]}


def offers(answer, name=NODE):
    return [(build["version"], build["repo"]) for build in answer["builds"][name]]


def hidden(answer, name=NODE):
    return {
        (build["version"], build["repo"]): [(reason["kind"], reason["pattern"]) for reason in build["hidden_by"]]
        for build in answer["builds"][name]
        if build["hidden_by"]
    }


def fetched(mirror):
    """What was asked for since the last call, without the checksums in the names."""
    paths = [request.path.rpartition("/")[2].rpartition("-")[2].partition(".")[0] for request in mirror.requests]
    mirror.requests.clear()
    return paths


class TestBuilds:
    def test_the_whole_answer(self, host, mirror):
        host.configure("#exclude=kernel*", "exclude= docker*1.20*  docker*1.19* ", "# do not exclude more")
        host.add_repo("old", mirror.url("old"), skip_if_unavailable=1)
        host.add_repo("new", mirror.url("new"), skip_if_unavailable=0, enabled=0)
        host.install(OLD)
        build = {"version": "3.4.1.44", "release": "1.el7", "hidden_by": []}

        def sound(repo):
            return {"file": f"/etc/yum.repos.d/{repo}.repo", "error": None}

        assert host.probe([NODE, "absent"]) == {
            "manager": host.manager,
            "config": host.config,
            "repos": [
                {"id": "new", "state": "disabled", "added": False, "skip_if_unavailable": False, **sound("new")},
                {"id": "old", "state": "ok", "added": False, "skip_if_unavailable": True, **sound("old")},
            ],
            "unmatched_repos": [],
            "excludes": ["docker*1.20*", "docker*1.19*"],
            "exclude_lines": ["#exclude=kernel*", "exclude= docker*1.20*  docker*1.19* "],
            "builds": {NODE: [{**build, "repo": "old"}, {**build, "repo": None}], "absent": []},
            "lock_holder": None,
            "unfinished_transactions": 0,
        }
        assert {request.repository for request in mirror.requests} == {"old"}

    def test_builds_are_in_rpm_order_and_for_this_architecture(self, host, mirror):
        ordered = [
            Rpm(NODE, "3.9.0", "2.el7"),
            Rpm(NODE, "3.9.0", "10.el7", platform.machine()),
            Rpm(NODE, "3.10.0~rc1"),
            Rpm(NODE, "3.10.0"),
            Rpm(NODE, "1.0", epoch=2),
        ]
        host.add_repo("mixed", mirror.serve("mixed", repository([*ordered, Rpm(NODE, "9", arch="s390x")])))

        builds = host.probe([NODE])["builds"][NODE]

        assert [(build["version"], build["release"]) for build in builds] == [(r.version, r.release) for r in ordered]

    def test_a_host_without_repositories_still_has_its_installed_builds(self, host):
        host.install(OLD)
        assert offers(host.probe([NODE])) == [("3.4.1.44", None)]

    def test_the_judge_matches_specs_as_the_library_does(self, host, mirror):
        rpms = [*NEW[:2], Rpm(NODE, "3.11.59"), Rpm(NODE, "3.9.31", "1.git.0.ef9737b.el7"), Rpm(NODE, "3.9.31", "2")]
        host.add_repo("all", mirror.serve("all", repository(rpms)))
        expected = {
            "3.5.5.3": ["3.5.5.3-1.el7"],
            "3.5.5.3-*": ["3.5.5.3-1.el7"],
            "3.5.5.3*": ["3.5.5.3-1.el7", "3.5.5.31-1.el7"],
            "3.5": [],
            "3.11**": ["3.11.59-1.el7"],
            "3.9.31-1.git.0.ef9737b.el7*": ["3.9.31-1.git.0.ef9737b.el7"],
            "3.9.31-2": ["3.9.31-2"],
            "3.9.31-1": [],
        }

        by_library = host.look_up(*(f"{NODE}-{spec}" for spec in expected))
        by_judge = [
            [f"{rpm.version}-{rpm.release}" for rpm in rpms if spec_matches(spec, rpm.version, rpm.release)]
            for spec in expected
        ]

        assert by_judge == by_library == list(expected.values())


@pytest.mark.usefixtures("both_repos")
class TestHiding:
    def test_each_main_exclude_that_matches_is_named_and_the_installed_build_stays(self, host):
        host.configure(f"exclude={NODE} {NODE}-3.5.5.3 *-node-3.4* atomic-openshift")
        host.install(OLD)

        answer = host.probe([NODE, EXCLUDER])

        assert hidden(answer) == {
            ("3.4.1.44", "old"): [("exclude", NODE), ("exclude", "*-node-3.4*")],
            ("3.5.5.3", "new"): [("exclude", NODE), ("exclude", f"{NODE}-3.5.5.3")],
            ("3.5.5.31", "new"): [("exclude", NODE)],
        }
        assert ("3.4.1.44", None) in offers(answer)
        assert hidden(answer, EXCLUDER) == {}
        assert host.look_up(NODE) == [[]]

    def test_a_glob_may_span_name_and_version_as_the_docker_excluders_do(self, host):
        host.configure("exclude=atomic*3.4* atomic*3.6*")
        assert hidden(host.probe([NODE])) == {("3.4.1.44", "old"): [("exclude", "atomic*3.4*")]}

    def test_a_repositorys_filters_hide_only_its_own_copy(self, host, mirror):
        host.configure(f"exclude={NODE}", "disable_excludes=main")
        host.add_repo("excluding", mirror.url("new"), exclude=f"{NODE}-3.5.5.31")
        host.add_repo("including", mirror.url("new"), includepkgs=f"{EXCLUDER} {NODE}-3.5.5.31*")

        assert hidden(host.probe([NODE])) == {
            ("3.5.5.3", "including"): [("includepkgs", None)],
            ("3.5.5.31", "excluding"): [("repo_exclude", f"{NODE}-3.5.5.31")],
        }

    def test_disabling_all_excludes_lifts_includepkgs_only_on_dnf(self, host, mirror):
        host.configure(f"exclude={NODE}", "disable_excludes=all")
        host.add_repo("old", mirror.url("old"), includepkgs=EXCLUDER)
        host.add_repo("new", mirror.url("new"), exclude=NODE)
        lifted = host.manager == "dnf"

        assert hidden(host.probe([NODE])) == ({} if lifted else {("3.4.1.44", "old"): [("includepkgs", None)]})
        assert host.look_up(f"{NODE}-3.4*") == [["3.4.1.44-1.el7"] if lifted else []]

    def test_versionlock_is_seen_behind_an_exclude_unless_it_is_switched_off(self, host):
        entry = "0:{}-{}-1.el7.*" if host.manager == "yum" else "{}-0:{}-1.el7.*"
        locks = ["# Held back", entry.format(NODE, "3.4.1.44"), "!" + entry.format(EXCLUDER, "3.5.5.3"), ""]
        host.write("/etc/locks", "\n".join(locks))
        host.configure(f"exclude={NODE}-3.5.5.31")
        host.configure_plugin("versionlock", "enabled=1", "locklist=/etc/locks")

        answer = host.probe([NODE, EXCLUDER])

        assert hidden(answer) == {
            ("3.5.5.3", "new"): [("versionlock", None)],
            ("3.5.5.31", "new"): [("exclude", f"{NODE}-3.5.5.31"), ("versionlock", None)],
        }
        assert hidden(answer, EXCLUDER) == {("3.5.5.3", "new"): [("versionlock", None)]}

        host.configure_plugin("versionlock", "enabled=0", "locklist=/etc/locks")
        assert hidden(host.probe([EXCLUDER]), EXCLUDER) == {}

    def test_a_missing_locklist_is_an_error(self, host):
        host.configure_plugin("versionlock", "enabled=1", "locklist=/etc/absent")
        assert "versionlock" in host.probe([NODE])["error"]["message"]

    def test_a_preferred_repository_wins_the_names_that_it_does_not_exclude(self, host, mirror):
        host.configure(f"exclude={NODE}")
        host.configure_plugin("priorities", "enabled=1")
        host.add_repo("old", mirror.url("old"), priority=1, exclude=EXCLUDER)

        answer = host.probe([NODE, EXCLUDER])

        assert hidden(answer) == {
            ("3.4.1.44", "old"): [("exclude", NODE)],
            ("3.5.5.3", "new"): [("exclude", NODE), ("priority", None)],
            ("3.5.5.31", "new"): [("exclude", NODE), ("priority", None)],
        }
        assert hidden(answer, EXCLUDER) == {("3.4.1.44", "old"): [("repo_exclude", EXCLUDER)]}

    @pytest.mark.parametrize("host", ["yum"], indirect=True)
    def test_yum_ignores_priorities_with_plugins_off(self, host, mirror):
        host.configure("plugins=0")
        host.configure_plugin("priorities", "enabled=1")
        host.add_repo("old", mirror.url("old"), priority=1)
        assert hidden(host.probe([NODE])) == {}


class TestFailingRepositories:
    def test_each_fault_is_named_and_the_others_still_answer(self, host, mirror, tmp_path):
        host.configure("skip_if_unavailable=1")
        host.add_repo("new", mirror.url("new"))
        host.add_repo("refused", CLOSED_PORT)
        host.add_repo("nameless", "http://mirror.invalid/")
        host.add_repo("unmounted", "file:///var/absent")
        host.add_repo("no-url")
        host.add_repo("no-list", mirrorlist=mirror.url("absent"))
        host.add_repo("refused-list", mirrorlist=CLOSED_PORT)
        for status in (403, 404, 503):
            url = mirror.serve(f"http{status}", repository(OLD), status)
            host.add_repo(f"http{status}", url.replace("://", f"://user:{SECRET}@"))
        for name, files in {"portal": "repomd.xml", "truncated": "*primary*"}.items():
            folder = shutil.copytree(repository(OLD), tmp_path / name)
            for file in (folder / "repodata").glob(files):
                file.write_text("<html>Please log in")
            host.add_repo(name, mirror.serve(name, folder))

        answer = host.probe([NODE])

        assert states(answer) == {
            "new": "ok",
            "refused": "unreachable",
            "nameless": "unreachable",
            "unmounted": "not_found",
            "no-url": "not_found",
            "no-list": "not_found",
            "refused-list": "unreachable",
            "http403": "forbidden",
            "http404": "not_found",
            "http503": "unreachable",
            "portal": "bad_metadata",
            "truncated": "bad_metadata",
        }
        assert {repo["state"] for repo in answer["repos"] if repo["error"]} == {"failed"}
        assert offers(answer) == [("3.5.5.3", "new"), ("3.5.5.31", "new")]
        assert SECRET not in json.dumps(answer)
        asked = [request.repository for request in mirror.requests]
        assert [asked.count(f"http{status}") for status in (403, 404, 503)] == [1, 1, 1]

    @pytest.mark.parametrize("host", ["dnf"], indirect=True)
    def test_metadata_cannot_lead_dnf_out_of_the_private_cache(self, host, mirror, tmp_path):
        repomd = (repository(OLD) / "repodata/repomd.xml").read_text()
        (tmp_path / "odd/repodata").mkdir(parents=True)
        (tmp_path / "odd/repodata/repomd.xml").write_text(repomd.replace('href="', 'href="../../../outside/'))
        host.add_repo("odd", mirror.serve("odd", tmp_path / "odd"))

        assert states(host.probe([NODE])) == {"odd": "bad_metadata"}
        assert not (tmp_path / "outside").exists()

    def test_the_library_itself_stops_at_a_dead_repository_or_skips_it_in_silence(self, host, mirror):
        host.add_repo("new", mirror.url("new"))
        host.add_repo("dead", mirror.url("absent"), skip_if_unavailable=0)
        assert host.look_up(EXCLUDER) is None

        host.add_repo("dead", mirror.url("absent"), skip_if_unavailable=1)
        assert host.look_up(EXCLUDER) == [["3.5.5.3-1.el7"]]

    def test_silent_repositories_are_waited_for_together_and_once(self, host, mirror):
        silent = [f"silent{number}" for number in range(6)]
        for name in silent:
            host.add_repo(name, mirror.serve(name, repository(OLD), "silent"))
        host.add_repo("working", mirror.url("new"))

        # Waited for in turn, these would use up the time before the last one is asked.
        answer = host.probe([EXCLUDER], seconds=6)

        assert states(answer) == {"working": "ok", **dict.fromkeys(silent, "timeout")}
        assert sorted(request.repository for request in mirror.requests if request.status is None) == silent


class TestCache:
    def test_a_large_repository_costs_one_small_request_when_the_hosts_cache_is_current(self, host, mirror):
        host.add_repo("rhel", mirror.serve("rhel", large_repository(NEW)))
        cold = host.probe([NODE])
        assert fetched(mirror) == ["repomd", "primary"]

        assert host.look_up("filler4999-1.5") == [["1.5-1.el7"]]
        mirror.requests.clear()
        warm = host.probe([NODE])

        assert [(request.path, request.size < 10_000) for request in mirror.requests] == [("repodata/repomd.xml", True)]
        assert offers(warm) == offers(cold) == [("3.5.5.3", "rhel"), ("3.5.5.31", "rhel")]

    @pytest.mark.parametrize("options", [["--database"], ["--no-database", "--simple-md-filenames"]], ids=" ".join)
    def test_a_warm_cache_hides_neither_a_new_rpm_nor_a_dead_repository(self, host, mirror, tmp_path, options):
        def publish(rpms):
            folder = tmp_path / str(len(rpms))
            shutil.copytree(repository(rpms), folder, ignore=shutil.ignore_patterns("repodata"))
            subprocess.run(["createrepo_c", *options, folder], check=True, capture_output=True)
            return mirror.serve("ose", folder)

        host.add_repo("ose", publish(OLD), skip_if_unavailable=0)
        host.look_up(EXCLUDER)
        mirror.requests.clear()
        assert offers(host.probe([EXCLUDER]), EXCLUDER) == [("3.4.1.44", "ose")]
        assert fetched(mirror) == ["repomd"]

        publish(OLD + NEW)
        assert offers(host.probe([EXCLUDER]), EXCLUDER) == [("3.4.1.44", "ose"), ("3.5.5.3", "ose")]
        assert fetched(mirror) == ["repomd", "primary"]

        mirror.fault("ose", 404)
        answer = host.probe([EXCLUDER])
        assert (states(answer), offers(answer, EXCLUDER)) == ({"ose": "not_found"}, [])
        assert host.look_up(EXCLUDER) == [["3.4.1.44-1.el7"]], "the library itself notices neither"


class TestReachingRepositories:
    def test_variables_mirror_lists_proxies_and_folders(self, host, mirror, tmp_path):
        host.install([Rpm("redhat-release", "7")])
        host.write(f"/etc/{host.manager}/vars/channel", "ose\n")
        mirror.serve(f"ose-7-{platform.machine()}", repository(NEW))
        host.add_repo("variables", mirror.url("$channel-$releasever-$basearch"))
        (tmp_path / "mirrors").write_text(f"# Nearest first\n{CLOSED_PORT}\n{mirror.url('new')}\n")
        host.add_repo("listed", mirrorlist=mirror.serve("lists", tmp_path) + "/mirrors")
        host.add_repo("second-url", f"{CLOSED_PORT} {mirror.url('new')}")
        host.add_repo("proxied", "http://mirror.invalid/new", proxy=mirror.url("").rstrip("/"))
        host.add_repo("folder", f"file://{repository(NEW)}")

        answer = host.probe([EXCLUDER])

        repos = [repo for _, repo in offers(answer, EXCLUDER)]
        assert repos == ["folder", "listed", "proxied", "second-url", "variables"], answer["repos"]

    def test_entitlements(self, host, tmp_path):
        authority = Authority(tmp_path)
        server, valid, expired = authority.issue("server"), authority.issue("valid"), authority.issue("old", days=-1)
        demanding = Tls(server, server, client_ca=authority.file)
        with Mirror("127.0.0.1", tls=demanding) as strict, Mirror("127.0.0.1", tls=Tls(server, server)) as refusing:
            entitled, forbidden = strict.serve("ose", repository(NEW)), refusing.serve("ose", repository(NEW), 403)
            for name, url, certificate, trusted in [
                ("entitled", entitled, valid, authority.file),
                ("expired", entitled, expired, authority.file),
                ("expired-403", forbidden, expired, authority.file),
                ("not-subscribed", forbidden, valid, authority.file),
                ("untrusted", entitled, valid, None),
            ]:
                host.add_repo(name, url, sslclientcert=certificate, sslclientkey=certificate, sslcacert=trusted)

            answer = host.probe([EXCLUDER])

        assert states(answer) == {
            "entitled": "ok",
            "expired": "expired_entitlement",
            "expired-403": "expired_entitlement",
            "not-subscribed": "forbidden",
            "untrusted": "tls",
        }
        assert offers(answer, EXCLUDER) == [("3.5.5.3", "entitled")]

    def test_disabled_repositories_are_searched_only_for_a_release_that_is_missing(self, host, mirror):
        host.add_repo("current", mirror.url("old"))
        host.add_repo("next", mirror.url("new"), enabled=0)
        host.add_repo("dead", CLOSED_PORT, enabled=0)

        answer = host.probe([NODE], wanted={"name": NODE, "releases": ["3.4", "3.5"]})

        assert {repo["id"]: repo.get("releases") for repo in answer["repos"]} == {
            "current": None,
            "dead": None,
            "next": ["3.5"],
        }
        assert (offers(answer), states(answer)["dead"]) == ([("3.4.1.44", "current")], "disabled")
        mirror.requests.clear()
        host.probe([NODE], wanted={"name": NODE, "releases": ["3.4"]})
        assert {request.repository for request in mirror.requests} == {"old"}

    def test_repositories_are_switched_in_memory(self, host, mirror):
        host.add_repo("ose-3.4", mirror.url("old"))
        host.add_repo("ose-3.5", mirror.url("new"), enabled=0)

        answer = host.probe([EXCLUDER], enable_repos=["*-3.5", "ose-3.6"], disable_repos=["ose-*", "epel*"])

        assert states(answer) == {"ose-3.4": "disabled", "ose-3.5": "ok"}
        assert answer["unmatched_repos"] == ["ose-3.6", "epel*"]

    @pytest.mark.parametrize(("by_default", "unspecified"), [(True, "ok"), (False, "disabled")])
    def test_the_inventorys_repositories_are_added_in_memory(self, host, mirror, by_default, unspecified):
        host.add_repo("rewritten", mirror.url("old"))
        host.write(f"/etc/{host.manager}/vars/channel", "new\n")
        with_login = mirror.url("$channel").replace("://", f"://user:{SECRET}@")
        entries = [
            {"id": "unspecified", "name": "Für später", "baseurl": mirror.url("old"), "gpgcheck": 0},
            {"id": "off", "baseurl": mirror.url("old"), "enabled": False},
            {"name": "rewritten", "baseurl": with_login, "enabled": 1},
        ]

        answer = host.probe(
            [EXCLUDER], variables={"openshift_additional_repos": entries}, added_repos_enabled_by_default=by_default
        )

        assert states(answer) == {"off": "disabled", "rewritten": "ok", "unspecified": unspecified}
        assert all(repo["added"] for repo in answer["repos"])
        assert [version for version, repo in offers(answer, EXCLUDER) if repo == "rewritten"] == ["3.5.5.3"]
        assert all("Authorization" in request.headers for request in mirror.requests if request.repository == "new")
        assert SECRET not in json.dumps(answer)

    @pytest.mark.parametrize("entries", [[{"password": SECRET}], [{"id": f"a {SECRET}", "baseurl": CLOSED_PORT}]])
    def test_a_bad_inventory_entry_is_refused_unquoted(self, host, entries):
        message = host.probe([NODE], variables={"openshift_additional_repos": entries})["error"]["message"]
        assert "openshift_additional_repos" in message
        assert SECRET not in message


class TestTheHost:
    @pytest.mark.usefixtures("both_repos")
    def test_nothing_is_written_with_a_cold_a_warm_or_a_stale_cache(self, host, mirror):
        def assert_unchanged_by_probe():
            before = host.files()
            assert states(host.probe([NODE])) == {"new": "ok", "old": "ok"}
            after = host.files()
            changed = {path for path in {*before, *after} if before.get(path, "absent") != after.get(path, "absent")}
            # Every reader of rpm's database, `rpm -q` included, signs in to its shared memory.
            assert changed <= {"var/lib/rpm/rpmdb.sqlite-shm", "var/lib/rpm/rpmdb.sqlite-wal"}

        host.install(OLD)
        assert_unchanged_by_probe()
        host.look_up(NODE)
        mirror.serve("new", repository(OLD + NEW))
        assert_unchanged_by_probe()

    @pytest.mark.usefixtures("both_repos")
    def test_no_other_plugin_is_loaded(self, host):
        host.configure("pluginpath=/etc/plugins")
        host.write("/etc/plugins/subscription-manager.py", "open('/var/redhat.repo', 'w').close()\n")
        host.configure_plugin("subscription-manager", "enabled=1")

        assert states(host.probe([NODE])) == {"new": "ok", "old": "ok"}
        assert not (host.root / "var/redhat.repo").exists()

    @pytest.mark.usefixtures("both_repos")
    def test_a_held_lock_is_reported_and_not_waited_for(self, host):
        lock = "/run/yum.pid" if host.manager == "yum" else "/var/cache/dnf/metadata_lock.pid"
        with subprocess.Popen(["cat", "-", SECRET], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as holder:
            host.write(lock, str(holder.pid))
            answer = host.probe([EXCLUDER])

        assert answer["lock_holder"] == {"pid": holder.pid, "command": "cat"}
        assert len(offers(answer, EXCLUDER)) == 2
        assert host.probe([EXCLUDER])["lock_holder"] is None

    @pytest.mark.parametrize("host", ["yum"], indirect=True)
    def test_yums_unfinished_transactions_are_counted(self, host):
        for name in ("all.2018-01-01", "done.2018-01-01", "all.2018-02-02", "all.2017-01-01.disabled"):
            host.write(f"/var/lib/yum/transaction-{name}", "")
        assert host.probe([NODE])["unfinished_transactions"] == 2

    def test_a_damaged_rpm_database_is_not_taken_for_an_empty_one(self, host):
        host.write("/var/lib/rpm/rpmdb.sqlite", "damaged" * 1000)
        error = host.probe([NODE])["error"]
        assert error == {"kind": "unreadable", "message": f"{host.manager} cannot read the rpm database"}

    @pytest.mark.parametrize("host", ["dnf"], indirect=True)
    def test_a_python_without_either_library(self, host):
        host.python.append("-S")
        assert host.probe([NODE])["error"]["kind"] == "missing_tool"


class TestFilesAsPeopleWriteThem:
    def test_crlf_comments_continuations_and_odd_case_are_read_as_the_library_reads_them(self, host, mirror):
        host.write(host.config, f"# Caf\xe9\r\n[main]\r\nexclude = a,\r\n  {NODE}-3.5.5.3\r\n".encode("latin-1"))
        sections = f"; Ours\n[new]\nbaseurl = {mirror.url('new')}\n[old]\nbaseurl={mirror.url('old')}\nEnabled=No\n"
        host.write("/etc/yum.repos.d/site.repo", sections.replace("\n", "\r\n"))
        host.write("/etc/yum.repos.d/site.repo.rpmnew", f"[ignored]\nbaseurl={CLOSED_PORT}\n")

        answer = host.probe([NODE])

        assert answer["excludes"] == ["a", f"{NODE}-3.5.5.3"]
        assert answer["exclude_lines"] == ["exclude = a,"]
        assert states(answer) == {"new": "ok", "old": "disabled" if host.manager == "yum" else "ok"}
        visible = [f"{build['version']}-1.el7" for build in answer["builds"][NODE] if not build["hidden_by"]]
        assert [visible] == host.look_up(NODE)

    def test_a_main_file_that_the_library_refuses_is_named_and_not_quoted(self, host):
        host.write(host.config, f"proxy_password={SECRET}\n[main]\n")
        error = host.probe([NODE])["error"]
        assert error == {"kind": "malformed", "message": f"{host.manager} cannot read {host.config}"}

    @pytest.mark.parametrize(
        ("text", "on_dnf"),
        [
            ("\ufeff[site]\nenabled=0\n", {"site": "disabled"}),
            (f"[site]\nenabled=0\n{SECRET}\n", {SITE_FILE: "skipped_file"}),
        ],
        ids=["byte-order mark", "stray line"],
    )
    def test_a_repo_file_that_stops_yum_does_not_stop_dnf(self, host, text, on_dnf):
        host.write("/etc/yum.repos.d/site.repo", text)

        answer = host.probe([NODE])

        if host.manager == "yum":
            assert answer["error"] == {"kind": "malformed", "message": "yum cannot read /etc/yum.repos.d/site.repo"}
        else:
            assert states(answer) == on_dnf

    def test_a_repo_file_that_is_a_pipe_is_named(self, host):
        os.mkfifo(host.root / SITE_FILE.lstrip("/"))
        assert host.probe([NODE])["error"]["message"] == f"{SITE_FILE} is a named pipe, and not a file"

    def test_a_latin_1_byte_that_stops_dnf_is_named(self, host, mirror):
        host.write(SITE_FILE, f"[new]\nbaseurl={mirror.url('new')}\nname=Caf\xe9\n".encode("latin-1"))

        answer = host.probe([NODE])

        if host.manager == "dnf":
            assert host.look_up(NODE) is None
            assert answer["error"]["message"] == f"dnf cannot read {SITE_FILE}, which is not UTF-8"
        else:
            assert states(answer) == {"new": "ok"}


class Authority:
    """Issues certificates for 127.0.0.1, each in one file with its key."""

    def __init__(self, folder):
        self._folder = folder
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.file = self._write("authority", self._key, 1, x509.BasicConstraints(ca=True, path_length=None))

    def issue(self, name, days=1):
        address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
        return self._write(name, ec.generate_private_key(ec.SECP256R1()), days, address)

    def _write(self, name, key, days, extension):
        now = datetime.now(timezone.utc)
        builder = x509.CertificateBuilder(
            issuer_name=x509.Name.from_rfc4514_string("CN=authority"),
            subject_name=x509.Name.from_rfc4514_string(f"CN={name}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=2),
            not_valid_after=now + timedelta(days=days),
        )
        certificate = builder.add_extension(extension, critical=False).sign(self._key, hashes.SHA256())
        pem = serialization.Encoding.PEM
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        file = self._folder / f"{name}.pem"
        file.write_bytes(certificate.public_bytes(pem) + private)
        return file
