"""`krt dev` in a process that may open few files."""

import asyncio
import ssl
from collections import Counter
from urllib.parse import urlsplit

from tests.support import local
from tests.support.local import LocalServer

DESCRIPTORS = 128


async def test_callers_beyond_the_descriptors_are_told_so_and_so_is_the_log(tmp_path, monkeypatch):
    limited = tmp_path / "krt"
    limited.write_text(f'#!/bin/sh\nulimit -n {DESCRIPTORS}\nexec "{local.KRT}" "$@"\n')
    limited.chmod(0o755)
    monkeypatch.setattr(local, "KRT", str(limited))
    served = []

    async def status():
        reader, writer = await asyncio.open_connection(url.hostname, url.port, ssl=trust)
        writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
        code = int((await reader.readline()).split()[1])
        if code == 200:
            served.append(writer)
        else:
            writer.transport.abort()
        return code

    with LocalServer(tmp_path / "home") as server:
        url, trust = urlsplit(server.url), ssl.create_default_context(cafile=server.ca_file)
        statuses = Counter(await asyncio.gather(*(status() for _ in range(DESCRIPTORS + 20))))
        for writer in served:
            writer.transport.abort()
    assert statuses == {200: DESCRIPTORS // 2, 429: DESCRIPTORS // 2 + 20}
    assert f"may open only {DESCRIPTORS} files" in server.log.read_text()
