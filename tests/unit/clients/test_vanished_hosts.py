"""The Python clients, when a host drops their packets and says nothing."""

import asyncio
import socket

import psutil
import pytest

from tests.support.packets import losing_packets
from tests.support.waiting import PATIENCE, async_eventually
from warmrun_api.exchange import async_session, tcp

DIALERS = {
    "blocking": lambda *address: asyncio.to_thread(tcp.connect, *address),
    "asyncio": async_session._dial,
}


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.mark.parametrize("dial", DIALERS.values(), ids=DIALERS)
async def test_a_connection_that_gets_no_answer_is_begun_anew(dial, listener, monkeypatch):
    monkeypatch.setattr(tcp, "CONNECT_TRIES", [0.1] * 10 * PATIENCE)
    address, ports = listener.getsockname(), set()

    def has_tried_twice():
        connections = psutil.Process().net_connections("tcp4")
        ports.update(each.laddr.port for each in connections if each.raddr == address)
        return len(ports) > 1

    with losing_packets(listener):
        dialing = asyncio.ensure_future(dial(*address))
        await async_eventually(has_tried_twice)
    with await dialing as connection:
        assert connection.getpeername() == address


@pytest.mark.parametrize("dial", DIALERS.values(), ids=DIALERS)
async def test_the_tries_come_to_an_end(dial, listener, monkeypatch):
    monkeypatch.setattr(tcp, "CONNECT_TRIES", [0.01, 0.01])
    with losing_packets(listener), pytest.raises(TimeoutError):
        await dial(*listener.getsockname())


def test_a_request_that_is_never_acknowledged_breaks_its_connection(listener):
    with tcp.connect(*listener.getsockname()) as near, listener.accept()[0] as far:
        near.settimeout(PATIENCE)
        tcp.give_up_after(near, 1)
        with losing_packets(far), pytest.raises(TimeoutError, match="Connection timed out"):
            near.sendall(b"request")
            near.recv(1)
