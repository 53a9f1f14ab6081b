"""Keeps what Runs print in files, masked, so that it outlives their Run and the server.

A Run's log is a few numbered files, named `RUN_UID.NAMESPACE.FUNCTION.NUMBER.jsonl`, with one JSON
array for each chunk. Room is made by deleting whole files.
"""

import asyncio
import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import time

from warmrun.executor.logs.chunks import Chunk, Origin, gap_before
from warmrun.executor.logs.spool import Batch, Spool
from warmrun_api import limits

_FILES_PER_RUN = 4
# The least that a file takes on a disk. Counting it also bounds the number of files.
_BLOCK_BYTES = 4096


@dataclass(slots=True, eq=False)
class _File:
    run_uid: str
    namespace: str
    function: str
    number: int
    size: int = 0
    changed: float = 0

    @property
    def name(self) -> str:
        return f"{self.run_uid}.{self.namespace}.{self.function}.{self.number}.jsonl"


class LogArchive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Guards the two tables, which the spool's thread changes. It is never held over I/O.
        self._lock = threading.Lock()
        self._by_run: dict[str, list[_File]] = {}
        # Every file, from the one that was written longest ago.
        self._by_age: dict[_File, None] = {}
        self._size = 0
        for file in sorted(self._found(), key=lambda file: (file.changed, file.number)):
            self._index(file)
        self.spool = Spool("disk", self._write)

    def add(self, origin: Origin, chunk: Chunk) -> None:
        self.spool.put(origin, chunk)

    def finish(self, origin: Origin) -> None:
        """The files of an ended Run stay until their room is needed."""
        self.spool.tell_drops(origin, time())

    async def runs_of(self, namespace: str, function: str, since: float) -> list[str]:
        """The UIDs of the Function's last Runs that have printed since then."""
        await self.spool.flush()
        with self._lock:
            uids = [
                file.run_uid
                for file in reversed(self._by_age)
                if (file.namespace, file.function) == (namespace, function)
                and file.changed >= since
            ]
        return list(dict.fromkeys(uids))[: limits.LOCAL_LOG_RUNS]

    async def chunks(self, run_uid: str) -> list[Chunk]:
        with self._lock:
            files = sorted(self._by_run.get(run_uid, ()), key=lambda file: file.number)
        return await asyncio.to_thread(self._read, files) if files else []

    def _found(self) -> Iterator[_File]:
        for path in self._folder.glob("*.jsonl"):
            with suppress(ValueError, OSError):  # It is not ours.
                run_uid, namespace, function, number, _ = path.name.split(".")
                stat = path.stat()
                yield _File(run_uid, namespace, function, int(number), stat.st_size, stat.st_mtime)

    def _read(self, files: list[_File]) -> list[Chunk]:
        chunks = []
        for file in files:
            with suppress(FileNotFoundError):
                for entry in (self._folder / file.name).read_bytes().splitlines():
                    with suppress(ValueError, TypeError, AttributeError):  # A crash tore it.
                        when, run_name, stream, call, text = json.loads(entry)
                        chunks.append(Chunk(float(when), run_name, stream, text.encode(), call))
        if chunks and files[0].number:
            chunks.insert(0, gap_before(chunks[0]))
        return chunks

    def _write(self, batch: Batch) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        entries: dict[_File, list[bytes]] = defaultdict(list)
        for origin, chunk in batch:
            text = origin.mask.lines(chunk.lines).decode(errors="replace")
            fields = [chunk.time, chunk.run_name, chunk.stream, chunk.invocation_id, text]
            # The line break comes first, so that an entry never joins one that was torn.
            entry = b"\n" + json.dumps(fields, ensure_ascii=False).encode()
            entries[self._file_for(origin, len(entry))].append(entry)
        for file, parts in entries.items():
            with (self._folder / file.name).open("ab") as output:
                output.writelines(parts)
        for run_uid in {file.run_uid for file in entries}:
            for file in self._by_run[run_uid][:-_FILES_PER_RUN]:
                self._delete(file)
        while self._size > limits.LOCAL_LOG_BYTES:
            self._delete(next(iter(self._by_age)))

    def _file_for(self, origin: Origin, size: int) -> _File:
        """The Run's last file, or its next one, grown by `size`."""
        with self._lock:
            files = self._by_run.get(origin.run_uid)
            if files and files[-1].size + size <= limits.RUN_LOG_BYTES // _FILES_PER_RUN:
                file = files[-1]
            else:
                number = files[-1].number + 1 if files else 0
                file = _File(origin.run_uid, origin.namespace, origin.function, number)
                self._index(file)
            file.size, file.changed = file.size + size, time()
            self._size += size
            self._by_age[file] = self._by_age.pop(file)
        return file

    def _index(self, file: _File) -> None:
        self._by_run.setdefault(file.run_uid, []).append(file)
        self._by_age[file] = None
        self._size += file.size + _BLOCK_BYTES

    def _delete(self, file: _File) -> None:
        (self._folder / file.name).unlink(missing_ok=True)
        with self._lock:
            del self._by_age[file]
            self._by_run[file.run_uid].remove(file)
            if not self._by_run[file.run_uid]:
                del self._by_run[file.run_uid]
            self._size -= file.size + _BLOCK_BYTES
