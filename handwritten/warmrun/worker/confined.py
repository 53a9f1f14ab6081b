"""A worker with no template. It starts ahead of time, and waits for its channel and its pipes."""

import os
import socket

from . import child, kernel
from .frames import expect_large_frames


def serve(control: int, scratch: str) -> int:
    """Returns the exit code."""
    kernel.mark_as_worker()
    expect_large_frames()
    with socket.socket(fileno=control) as server:
        server.sendall(b".")
        _, descriptors, _, _ = socket.recv_fds(server, 1, 3)
    if not descriptors:
        return 0
    channel, stdout, stderr = descriptors
    for pipe, standard in ((stdout, 1), (stderr, 2)):
        os.dup2(pipe, standard)
        os.close(pipe)
    return child.run(channel, scratch)
