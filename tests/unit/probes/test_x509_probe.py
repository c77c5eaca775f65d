import random
from datetime import datetime, timezone

import pytest
from cryptography import x509

from plugins.module_utils.host._probe import ProbeError
from plugins.module_utils.host._x509 import encoded_expiry, expiry
from tests.lab.pki import Certificate


@pytest.mark.parametrize("days", [-9000, -1, 30, 15000], ids=["long expired", "expired", "soon", "after 2049"])
def test_the_expiry_is_the_one_that_a_real_parser_reads(days):
    pem = Certificate("host", names=("a.example.com",) * 20, days=days, with_key=True).pem()
    read = datetime.fromtimestamp(expiry(pem.decode(), "a file"), timezone.utc)
    assert read == x509.load_pem_x509_certificate(pem).not_valid_after_utc


@pytest.mark.parametrize("encoded", [None, "", "not base64", "aGVsbG8="])
def test_what_is_no_certificate_is_named_and_not_quoted(encoded):
    with pytest.raises(ProbeError) as refusal:
        encoded_expiry(encoded, "a file")
    assert refusal.value.message == "a file holds no certificate"


def test_a_damaged_certificate_gives_a_time_or_a_refusal_and_never_a_crash():
    lines, chance, refused = Certificate("host").pem().decode().splitlines(), random.Random(1), 0
    for _ in range(300):
        body = list("".join(lines[1:-1]))
        body[chance.randrange(200)] = chance.choice("A/+z9")
        try:
            expiry("\n".join([lines[0], "".join(body), lines[-1]]), "a file")
        except ProbeError:
            refused += 1
    assert 0 < refused < 300
