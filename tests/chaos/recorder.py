"""Hears of each execution from the handler itself, by a way that no fault touches."""

import socketserver
import threading
from contextlib import contextmanager

from tests.chaos.history import Execution

# What the kernel has taken it delivers, even if the process is killed right after.
_RECORD = """
import functools, os, socket

@functools.cache
def recorder_of(pid):  # Workers that are forked after the import must not share one.
    recorder = socket.create_connection({address!r})
    recorder.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return recorder

def record(id, function, pause):
    line = f"{{id}} {{function}} {{socket.gethostname()}} {{os.getpid()}} {{pause}}\\n"
    recorder_of(os.getpid()).sendall(line.encode())
"""


@contextmanager
def recording(host, executions):
    """Adds to `executions`. Gives the source of a `record` function that reports, and our port."""

    class Listener(socketserver.StreamRequestHandler):
        def handle(self):
            for line in self.rfile:
                id, function, host, pid, pause = line.decode().split()
                executions.append(Execution(id, function, host, int(pid), float(pause)))

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True  # A leaked worker must be reported, and not waited for.
        request_queue_size = 128

    with Server((host, 0), Listener) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield _RECORD.format(address=server.server_address), server.server_address[1]
        finally:
            server.shutdown()
