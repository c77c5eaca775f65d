"""Real certificates, described as data. Keys are elliptic, because those take no time to make."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import cache
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

OPENSHIFT_SIGNER = "openshift-signer"
ETCD_SIGNER = "etcd-signer"
SITE_SIGNER = "site-signer"  # Of the mirror, the registry and entitlements.


@dataclass
class Key:
    """The private key of every certificate with this common name."""

    common_name: str

    def pem(self):
        return _private_key(self.common_name).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        )


class PublicKey(Key):
    def pem(self):
        key = _private_key(self.common_name).public_key()
        return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


@dataclass
class Certificate:
    common_name: str
    signer: str = OPENSHIFT_SIGNER
    organization: str | None = None
    names: tuple[str, ...] = ()  # Host names and addresses.
    days: int = 730  # Until it expires; negative if it has.
    with_key: bool = False  # The key follows in the same file.

    @property
    def key(self):
        return Key(self.common_name)

    def pem(self):
        return _issue(self.common_name, self.signer, self.organization, self.names, self.days, self.with_key)


def authority(signer=OPENSHIFT_SIGNER):
    return Certificate(signer, signer, days=1825)


def write_pair(certificate, folder):
    """Write a certificate and its key for one of the lab's own servers or clients, and return both paths."""
    paths = [folder / f"{certificate.common_name}.{suffix}" for suffix in ("crt", "key")]
    paths[0].write_bytes(certificate.pem())
    paths[1].write_bytes(certificate.key.pem())
    return paths


@cache
def _private_key(common_name):
    return ec.generate_private_key(ec.SECP256R1())


@cache
def _issue(common_name, signer, organization, names, days, with_key):
    now = datetime.now(timezone.utc)
    builder = x509.CertificateBuilder(
        issuer_name=_distinguished_name(signer),
        subject_name=_distinguished_name(common_name, organization),
        public_key=_private_key(common_name).public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now + timedelta(days=min(days, 0) - 365),
        not_valid_after=now + timedelta(days=days),
    ).add_extension(x509.BasicConstraints(ca=common_name == signer, path_length=None), critical=True)
    if common_name != signer:
        usages = [ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH]
        builder = builder.add_extension(x509.ExtendedKeyUsage(usages), critical=False)
    if names:
        builder = builder.add_extension(x509.SubjectAlternativeName(map(_alternative_name, names)), critical=False)
    pem = builder.sign(_private_key(signer), hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    return pem + Key(common_name).pem() if with_key else pem


def _distinguished_name(common_name, organization=None):
    parts = {NameOID.ORGANIZATION_NAME: organization, NameOID.COMMON_NAME: common_name}
    return x509.Name([x509.NameAttribute(oid, value) for oid, value in parts.items() if value])


def _alternative_name(name):
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name)
