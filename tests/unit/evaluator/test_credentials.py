import base64
import json
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from warmrun.apps.evaluator_cluster import registry_trust
from warmrun.evaluator.images import parse_image
from warmrun.evaluator.pods.credentials import PullSecrets
from warmrun.store.kinds import SECRET
from warmrun_api.errors import ImagePullFailed


@pytest.fixture
def users_for(sqlite_store):
    async def users_for(image, *secrets):
        names = [f"s{index}" for index in range(len(secrets))]
        for name, (key, config) in zip(names, secrets, strict=True):
            data = {key: base64.b64encode(json.dumps(config).encode()).decode()}
            metadata = {"name": name, "namespace": "default"}
            secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data}
            await sqlite_store.create(SECRET, "default", secret)
        pull_secrets = PullSecrets(sqlite_store, "default", [*names, "absent"])
        return [user for user, _ in await pull_secrets.logins_for(parse_image(image, ""))]

    return users_for


def logins(*servers):
    return {server: {"username": server, "password": "p"} for server in servers}


@pytest.mark.parametrize(
    ("server", "image", "matches"),
    [
        ("*.azurecr.io", "team.azurecr.io/fn", True),
        ("*.azurecr.io", "a.team.azurecr.io/fn", False),
        ("*.azurecr.io", "azurecr.io/fn", False),
        ("app*.k8s.*", "app1.k8s.io/fn", True),
        ("https://index.docker.io/v1/", "team/fn", True),
        ("index.docker.io/team", "docker.io/team/fn", True),
        ("docker.io", "index.docker.io/team/fn", True),
        ("a.test:5000", "a.test/fn", False),
        ("a.test", "a.test:5000/fn", False),
        ("http://a.test:5000/v2/team", "a.test:5000/team/fn", True),
        ("a.test/team", "a.test/other/fn", False),
    ],
)
async def test_a_login_matches_as_for_the_kubelet(users_for, server, image, matches):
    found = await users_for(image, (".dockerconfigjson", {"auths": logins(server)}))
    assert found == [server] * matches


async def test_both_forms_of_secret_count_and_the_most_specific_login_is_first(users_for):
    assert await users_for(
        "a.test/team/fn",
        ("something-else", {}),
        (".dockercfg", logins("*.test", "a.test")),
        (".dockerconfigjson", {"auths": logins("a.test/team", "b.test")}),
    ) == ["a.test/team", "a.test", "*.test"]


async def test_a_broken_secret_is_named(users_for):
    with pytest.raises(ImagePullFailed, match="the Secret s0"):
        await users_for("a.test/fn", (".dockercfg", ["a.test"]))


def test_a_ca_with_no_key_usage_is_trusted_whatever_pythons_default(monkeypatch, tmp_path):
    strict = ssl.create_default_context()
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    monkeypatch.setattr(ssl, "create_default_context", lambda: strict)
    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM

    def certificate(name, extension):
        subject, issuer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, "ca"))
        now, day = datetime.now(UTC), timedelta(days=1)
        builder = x509.CertificateBuilder(
            issuer, subject, key.public_key(), 1, now - day, now + day
        )
        return builder.add_extension(extension, True).sign(key, hashes.SHA256()).public_bytes(pem)

    file = tmp_path / "registry.pem"
    file.write_bytes(
        certificate("a.test", x509.SubjectAlternativeName([x509.DNSName("a.test")]))
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(file)
    trust = registry_trust(certificate("ca", x509.BasicConstraints(True, None)).decode())
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = trust.wrap_bio(down, up, server_hostname="a.test")
    for end in (client, serving.wrap_bio(up, down, server_side=True)):
        with pytest.raises(ssl.SSLWantReadError):
            end.do_handshake()
    client.do_handshake()
    assert client.getpeercert()["subjectAltName"] == (("DNS", "a.test"),)
