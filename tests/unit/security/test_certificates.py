import ssl
from datetime import timedelta

import pytest

from warmrun.security.authority import IDENTITY, Authority, KeyPair
from warmrun.security.rotation import peer_credentials, serving_context

DAY = timedelta(days=1)


@pytest.fixture
def authority():
    return Authority.create()


@pytest.fixture
def install(tmp_path):
    """Swaps the files in, as the kubelet does, and returns their paths."""

    def install(pair):
        paths = tmp_path / "tls.crt", tmp_path / "tls.key"
        for path, content in zip(paths, pair, strict=True):
            (tmp_path / "draft").write_bytes(content)
            (tmp_path / "draft").replace(path)
        return paths

    return install


def shown_certificate(server_context, authority, host="localhost"):
    """Shakes hands under strict verification, and returns what the server showed."""
    context = ssl.create_default_context(cadata=authority.certificate.decode())
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = context.wrap_bio(down, up, server_hostname=host)
    server = server_context.wrap_bio(up, down, server_side=True)
    for side in (client, server):
        with pytest.raises(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()
    return ssl.DER_cert_to_PEM_cert(client.getpeercert(binary_form=True)).encode()


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_a_swapped_pair_serves_new_connections(authority, install, host):
    first, second = authority.issue([host], DAY), authority.issue([host], DAY)
    context = serving_context(*install(first))
    assert shown_certificate(context, authority, host) == first.certificate
    install(second)
    assert shown_certificate(context, authority, host) == second.certificate


def test_the_last_good_pair_outlives_bad_files(authority, install):
    good, other = authority.issue(["localhost"], DAY), authority.issue(["localhost"], DAY)
    context = serving_context(*install(good))
    _, key = install(KeyPair(other.certificate, good.key))
    assert shown_certificate(context, authority) == good.certificate
    key.unlink()
    assert shown_certificate(context, authority) == good.certificate
    install(other)
    assert shown_certificate(context, authority) == other.certificate


def test_a_certificate_is_good_for_its_own_names_only(authority, install):
    context = serving_context(*install(authority.issue(["localhost"], DAY)))
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        shown_certificate(context, authority, "example.com")


def test_peer_credentials_change_only_with_good_files(authority, install, tmp_path):
    first, second = (authority.issue(["a.internal"], DAY, IDENTITY) for _ in range(2))
    (tmp_path / "ca.crt").write_bytes(authority.certificate)
    current = peer_credentials(tmp_path / "ca.crt", *install(first))
    before = current()
    install(KeyPair(second.certificate, first.key))
    assert current() is before
    install(second)
    assert current() == (authority.certificate, *second)


def test_an_authority_is_kept_in_a_private_file(tmp_path):
    path = tmp_path / "ca.pem"
    assert Authority.open(path).pair == Authority.open(path).pair
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_authority_vouches_only_for_its_fresh_and_whole_pairs(authority):
    pair = authority.issue(["a"], DAY)
    assert authority.vouches_for(pair, ["a"], DAY)
    assert not authority.vouches_for(pair, ["a"], 4 * DAY)
    assert not authority.vouches_for(pair, ["b"], DAY)
    assert not authority.vouches_for(pair._replace(key=authority.pair.key), ["a"], DAY)
    assert not authority.vouches_for(KeyPair(b"", b""), ["a"], DAY)
    assert not Authority.create().vouches_for(pair, ["a"], DAY)
