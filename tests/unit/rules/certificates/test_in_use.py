"""The certificates after a phase, and on any day."""

from base64 import b64encode

import pytest

from tests.lab.healthy import healthy
from tests.lab.openshift_apis import find, manifest
from tests.lab.pki import Certificate
from tests.lab.workloads import router_certificate
from tests.simulation.verdict import judged, problems, result
from tests.simulation.window import Phase

API, ROUTE, SERVICE = "/etc/origin/master/master.server.crt", "registry.apps.example.com", "docker-registry.default.svc"


@pytest.fixture
def cluster():
    return healthy(control_plane_done=True)


@pytest.mark.parametrize(("before", "after", "status"), [(400, -1, "fail"), (-1, -1, "warn"), (10, 10, "pass")])
def test_an_api_certificate_after_the_phase(cluster, before, after, status):
    cluster.host("master1").files[API].days = before
    phase = Phase(cluster, hosts=["node1"], checks="certificates")
    cluster.host("master1").files[API].days = after
    row = result(phase.report(), "certificates.in_date", "master1")
    assert (row["status"], row.get("items", [])) == (status, [API] * (status != "pass"))


@pytest.mark.parametrize(("days", "status"), [(-1, "fail"), (20, "warn"), (40, "pass")])
def test_the_routers_certificate_on_any_day(cluster, days, status):
    cluster.api_objects.append(router_certificate(Certificate("router", days=days)))
    report = judged(cluster, phase="health", checks="certificates")
    assert result(report, "certificates.hosted_in_date")["status"] == status
    assert (report["first_expiry"]["certificate"], report["first_expiry"]["host"]) == ("secret router-certs", None)


def serve(secret, *names):
    secret["data"] = {"registry.crt": b64encode(Certificate("registry", names=names).pem()).decode()}


def secured_registry(cluster, names, termination):
    pod = find(cluster, "DeploymentConfig", "docker-registry")["spec"]["template"]["spec"]
    pod["containers"][0]["env"] = [{"name": f"REGISTRY_HTTP_TLS_{part}"} for part in ("CERTIFICATE", "KEY")]
    pod["volumes"] = [{"name": "certificates", "secret": {"secretName": "registry-certificates"}}]
    route = {"host": ROUTE, "to": {"name": "docker-registry"}, "tls": {"termination": termination}}
    secret = manifest("Secret", "registry-certificates", "default")
    serve(secret, *names)
    cluster.api_objects += [secret, manifest("Route", "public", "default", spec=route)]
    return secret


@pytest.mark.parametrize(
    ("before", "after", "termination", "status"),
    [
        ([ROUTE], [SERVICE], "passthrough", "fail"),
        (["*.apps.example.com"], ["*.example.com"], "passthrough", "fail"),
        ([ROUTE], [SERVICE, "*.apps.example.com"], "passthrough", "pass"),
        ([SERVICE], [SERVICE], "passthrough", "pass"),
        ([ROUTE], [SERVICE], "reencrypt", "warn"),
    ],
)
def test_the_registrys_new_certificate(cluster, before, after, termination, status):
    secret = secured_registry(cluster, before, termination)
    phase = Phase(cluster, hosts=["node1"], checks="certificates.registry_names")
    serve(secret, *after)
    assert result(phase.report(), "certificates.registry_names")["status"] == status


def test_without_a_baseline_a_route_that_is_not_named_warns(cluster):
    secured_registry(cluster, [SERVICE], "passthrough")
    report = judged(cluster, phase="after_control_plane", checks="certificates")
    assert problems(report) == {("warn", "certificates.registry_names", None)}
