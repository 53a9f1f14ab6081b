"""A generator's stream as a single reply."""

from contextlib import aclosing

from warmrun.contracts.invoker import Reply, Stream
from warmrun_api.errors import InvalidOutput
from warmrun_api.limits import OUTPUT_BYTES


async def collected(stream: Stream, advice: str) -> Reply:
    """All items as one JSON array, with the limit of any output. `advice` is for a longer one."""
    items, size = [], len(b"[")
    async with aclosing(stream):
        while isinstance(element := await anext(stream), Reply):
            items.append(element.output)
            size += len(element.output) + len(b",")
            if size > OUTPUT_BYTES:
                raise InvalidOutput(
                    f"the items have more than {OUTPUT_BYTES} bytes together. {advice}"
                )
    return Reply(b"[%b]" % b",".join(items), outputs=element.outputs, logs=element.logs)
