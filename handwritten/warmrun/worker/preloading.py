"""With `--preload`: imports the handler in a template of its own, for workers to be forked from."""

import asyncio
import sys
import weakref
from collections.abc import Callable
from functools import partial

from . import child, printing, python
from .call import Handler
from .channel import Channel
from .failures import LoadError
from .frames import Kind
from .launch import Launch


def preload(descriptor: int, scratch: str) -> Callable[[int, str], int] | None:
    """Returns what each forked worker runs, or None if the import failed."""
    channel = Channel(descriptor)
    launch = child.receive_launch(channel)
    try:
        if launch.language != "python":
            raise LoadError("only Python handlers can be preloaded: leave out `preload`")
        child.enter(launch, scratch)
        start = python.prepare(launch)
    except LoadError as error:
        child.report(channel, launch, error)
        return None
    printing.flush()
    channel.send(Kind.LOADED, head={"async": False})
    channel.close()
    return partial(_work, start)


def _work(start: Callable[[], Handler], descriptor: int, scratch: str) -> int:
    def load(launch: Launch, scratch: str) -> Handler:
        child.claim(launch, scratch)
        _part_from_template()
        return start()

    return child.run(descriptor, scratch, load)


def _part_from_template() -> None:
    """Drops what workers must not share. `random` seeds itself afresh after any fork."""
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    # Forked copies of an event loop would share one selector in the kernel, so make a new loop.
    asyncio.set_event_loop(asyncio.new_event_loop())
    # Otherwise the first worker to exit would delete a `TemporaryDirectory` that all of them use.
    for finalizer in list(getattr(weakref.finalize, "_registry", ())):
        finalizer.atexit = False
