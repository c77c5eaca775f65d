"""The reads of pods share one pass."""

import pytest

from plugins.module_utils.api import _index, _oc
from plugins.module_utils.api._pod_pass import each_pod
from plugins.module_utils.host._context import Context
from plugins.module_utils.host._probe import ProbeError
from plugins.module_utils.probes._api import _read_all

PODS = [{"metadata": {"namespace": f"project{number % 2}"}} for number in range(1000)]
FIRST, SECOND, THIRD = "workloads", "drain_obstacles", "unmigratable_objects"


def counting(namespaces):
    return lambda client, _argument: sum(1 for _pod in each_pod(client, namespaces))


def refusing(pods_first):
    def read(client, _argument):
        if pods_first:
            next(each_pod(client))
        raise ProbeError("forbidden", "no")

    return read


@pytest.fixture
def read_all(monkeypatch):
    def run(reads, error=None):
        paths = []

        def items(_self, path):
            paths.append(path)
            yield from PODS
            if error:
                raise error

        monkeypatch.setattr(_oc.Client, "items", items)
        for name, read in reads.items():
            monkeypatch.setitem(_index.READS, name, read)
        context = Context("", 0, {})
        context.find_tool = lambda _name: None
        return _read_all(_oc.Client(context, "admin.kubeconfig"), dict.fromkeys(reads, True), {}), paths

    return run


def test_each_read_gets_its_own_pods_from_one_list(read_all):
    answers, paths = read_all({FIRST: counting(None), SECOND: counting({"project1"}), THIRD: counting(set())})
    assert (answers, paths) == ({FIRST: 1000, SECOND: 500, THIRD: 0}, ["/api/v1/pods"])


@pytest.mark.parametrize(("namespaces", "expected"), [(set(), []), ({"a"}, ["/api/v1/namespaces/a/pods"])])
def test_only_the_namespaces_that_a_read_wants_are_listed(read_all, namespaces, expected):
    assert read_all({THIRD: counting(namespaces)})[1] == expected


def test_a_read_that_fails_does_not_hold_up_the_others(read_all):
    answers, _paths = read_all({FIRST: counting(None), SECOND: refusing(False), THIRD: refusing(True)})
    assert [answers[FIRST], answers[SECOND]["error"]["kind"], answers[THIRD]["error"]["kind"]] == [
        1000,
        "forbidden",
        "forbidden",
    ]


def test_a_list_that_breaks_off_fails_every_read(read_all):
    answers, _paths = read_all({FIRST: counting(None), SECOND: counting(None)}, ProbeError("timeout", "late"))
    assert [answer["error"]["kind"] for answer in answers.values()] == ["timeout", "timeout"]
