"""A peer's credentials, in the forms that gRPC and a plain socket take."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import grpc

from warmrun.common.peers import CredentialSource, PeerCredentials
from warmrun.common.tls import following


def grpc_client(own: PeerCredentials) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(own.authority, own.key, own.certificate)


def grpc_server(credentials: CredentialSource) -> grpc.ServerCredentials:
    def current() -> grpc.ServerCertificateConfiguration:
        own = credentials()
        return grpc.ssl_server_certificate_configuration(
            [(own.key, own.certificate)], own.authority
        )

    return grpc.dynamic_ssl_server_credentials(
        current(), current, require_client_authentication=True
    )


@lru_cache(maxsize=1)  # A Pod that is away is dialled several times a second.
def socket_client(own: PeerCredentials) -> ssl.SSLContext:
    return _with(own, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def socket_server(credentials: CredentialSource) -> ssl.SSLContext:
    @lru_cache(maxsize=1)
    def context_for(own: PeerCredentials) -> ssl.SSLContext:
        context = _with(own, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
        context.num_tickets = 0  # A resumed session would skip the check of the certificate.
        return context

    return following(lambda: context_for(credentials()))


def _with(own: PeerCredentials, context: ssl.SSLContext) -> ssl.SSLContext:
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.verify_mode = ssl.CERT_REQUIRED
    context.load_verify_locations(cadata=own.authority.decode())
    with _as_file(own.certificate) as certificate, _as_file(own.key) as key:
        context.load_cert_chain(certificate, key)
    return context


@contextmanager
def _as_file(pem: bytes) -> Iterator[str]:
    """`ssl` takes a key only by its path. A pipe has one, and leaves nothing on a disk."""
    reader, writer = os.pipe()
    try:
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(pem)
        yield f"/dev/fd/{reader}"
    finally:
        os.close(reader)
