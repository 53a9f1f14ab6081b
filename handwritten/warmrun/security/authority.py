"""warmrun's own certificate authority."""

import ipaddress
import os
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

Usage = Sequence[x509.ObjectIdentifier]
SERVING: Usage = (ExtendedKeyUsageOID.SERVER_AUTH,)
IDENTITY: Usage = (ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH)

_AUTHORITY_LIFETIME = timedelta(days=3650)
_CLOCK_SKEW = timedelta(minutes=5)


class KeyPair(NamedTuple):
    """A certificate and its private key, as PEM."""

    certificate: bytes
    key: bytes

    def __repr__(self) -> str:
        return "<KeyPair>"

    def save(self, path: Path) -> None:
        """Replaces `path` in one step with a private file that holds both."""
        draft = path.with_name(f".{path.name}.new")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(self.certificate + self.key)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


class Authority:
    def __init__(self, pair: KeyPair) -> None:
        """Raises `ValueError` unless the pair is one that `create` could have made."""
        self._certificate = x509.load_pem_x509_certificate(pair.certificate)
        key = pem.load_pem_private_key(pair.key, password=None)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise ValueError("the authority's key is not an elliptic curve key")
        if key.public_key() != self._certificate.public_key():
            raise ValueError("the authority's key does not match its certificate")
        self._key = key
        self.pair = _encode(self._certificate, key)

    @classmethod
    def create(cls) -> Self:
        key = ec.generate_private_key(ec.SECP256R1())
        name = _name("warmrun CA")
        certificate = (
            _draft(name, key, name, key, _AUTHORITY_LIFETIME)
            .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
            .add_extension(_key_usage(signs_certificates=True), critical=True)
            .sign(key, hashes.SHA256())
        )
        return cls(_encode(certificate, key))

    @classmethod
    def open(cls, path: Path) -> Self:
        """The authority kept in `path`, which is made on first use."""
        if not path.exists():
            cls.create().pair.save(path)
        both = path.read_bytes()
        return cls(KeyPair(both, both))

    @property
    def certificate(self) -> bytes:
        """What clients trust, as PEM."""
        return self.pair.certificate

    def issue(self, names: Sequence[str], lifetime: timedelta, usage: Usage = SERVING) -> KeyPair:
        """A new key, with a certificate for these DNS names and IP addresses."""
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = (
            _draft(_name("warmrun"), key, self._certificate.subject, self._key, lifetime)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(_key_usage(signs_certificates=False), critical=True)
            .add_extension(x509.ExtendedKeyUsage(usage), critical=False)
            .add_extension(_alternative_names(names), critical=False)
            .sign(self._key, hashes.SHA256())
        )
        return _encode(certificate, key)

    def vouches_for(self, pair: KeyPair, names: Sequence[str], lifetime: timedelta) -> bool:
        """Whether the pair is ours, for these names, with over a third of `lifetime` left."""
        try:
            certificate = x509.load_pem_x509_certificate(pair.certificate)
            certificate.verify_directly_issued_by(self._certificate)
            key = pem.load_pem_private_key(pair.key, password=None)
            named = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName)
        except (ValueError, TypeError, InvalidSignature, x509.ExtensionNotFound):
            return False
        return (
            key.public_key() == certificate.public_key()
            and named.value == _alternative_names(names)
            and certificate.not_valid_after_utc - datetime.now(UTC) > lifetime / 3
        )


def _draft(
    subject: x509.Name,
    key: ec.EllipticCurvePrivateKey,
    issuer: x509.Name,
    issuer_key: ec.EllipticCurvePrivateKey,
    lifetime: timedelta,
) -> x509.CertificateBuilder:
    now = datetime.now(UTC)
    issuer_id = x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key())
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _CLOCK_SKEW)
        .not_valid_after(now + lifetime)
        # Strict verification, the default since Python 3.13, wants both identifiers.
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(issuer_id, critical=False)
    )


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _alternative_names(names: Sequence[str]) -> x509.SubjectAlternativeName:
    def general_name(name: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ipaddress.ip_address(name))
        except ValueError:
            return x509.DNSName(name)

    return x509.SubjectAlternativeName(map(general_name, names))


def _key_usage(*, signs_certificates: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=signs_certificates,
        crl_sign=signs_certificates,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )


def _encode(certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> KeyPair:
    return KeyPair(
        certificate.public_bytes(pem.Encoding.PEM),
        key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()),
    )
