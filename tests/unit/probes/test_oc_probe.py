import json
import time
from urllib.parse import unquote

import pytest

from plugins.module_utils.api import _oc
from plugins.module_utils.api._index import READS
from plugins.module_utils.host._commands import Output
from plugins.module_utils.host._context import Context
from plugins.module_utils.host._probe import ProbeError


@pytest.fixture
def client_answering():
    """A client whose oc gives these answers in turn: a document, or the text of an error."""

    def make(*answers, oc=None, proxy=None):
        calls, remaining = [], iter(answers)

        def run(command, environment):
            calls.append(unquote(" ".join(command[1:])))
            answer = next(remaining)
            return Output(1, "", answer) if isinstance(answer, str) else Output(0, json.dumps(answer), "")

        context = Context("", time.time() + 5, {})
        context.run, context.find_tool = run, lambda name: oc
        return _oc.Client(context, "admin.kubeconfig", proxy), calls

    return make


def test_lists_are_paged(client_answering):
    client, calls = client_answering({"items": [1], "metadata": {"continue": "next"}}, {"items": [2]})
    assert list(client.items("/api/v1/pods")) == [1, 2]
    assert calls == ["get --raw /api/v1/pods?limit=500", "get --raw /api/v1/pods?limit=500&continue=next"]


def test_a_client_without_raw_is_asked_by_name(client_answering):
    client, calls = client_answering("Error: unknown flag: --raw", 'Error from server: secrets "x" not found')
    with pytest.raises(ProbeError) as refusal:
        client.get("/api/v1/namespaces/kube-system/secrets", "x")
    assert (refusal.value.kind, calls[1]) == ("not_found", "get --output=json secrets --namespace=kube-system x")


def test_a_release_without_a_kind_has_none_of_it(client_answering):
    client, _ = client_answering("Error from server (NotFound): the server could not find the requested resource")
    assert READS["aggregated_apis"](client, True) == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('docker run -e X=y origin "$@"', ["--config=admin.kubeconfig version"]),
        ('unset KUBECONFIG; exec oc4 "$@"', ["--config=admin.kubeconfig version", "version"]),
        ('exec /opt/oc "$@"', ["version"]),
    ],
)
def test_only_a_wrapper_gets_the_flag_of_3x(client_answering, tmp_path, script, expected):
    (tmp_path / "oc").write_text(f"#!/bin/bash\n{script}\n")
    client, calls = client_answering(
        *["error: unknown flag: --config"] * ("oc4" in script), {}, oc=str(tmp_path / "oc")
    )
    assert (client.document(["version"]), calls) == ({}, expected)


@pytest.mark.parametrize(
    ("status", "outcome", "runs_oc"),
    [(200, ["proxy"], False), (404, "not_found", False), (403, ["oc"], True), (0, ["oc"], True)],
)
def test_oc_is_run_only_for_a_read_that_its_proxy_does_not_settle(
    client_answering, monkeypatch, status, outcome, runs_oc
):
    client, calls = client_answering({"items": ["oc"]}, proxy="oc.sock")
    monkeypatch.setattr(_oc, "get_through", lambda *_: (status, b'{"items": ["proxy"]}'))
    try:
        answer = list(client.items("/api/v1/pods"))
    except ProbeError as error:
        answer = error.kind
    assert (answer, bool(calls)) == (outcome, runs_oc)


def test_an_oc_without_a_proxy_still_answers(tmp_path, monkeypatch):
    (tmp_path / "oc").write_text("""#!/bin/sh\n[ "$1" = get ] && echo '{"items": [1]}'\n""")
    (tmp_path / "oc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    context = Context(str(tmp_path), time.time() + 60, {})
    with _oc.oc_proxy(context, "admin.kubeconfig") as proxy:
        assert list(_oc.Client(context, "admin.kubeconfig", proxy).items("/api/v1/pods")) == [1]
