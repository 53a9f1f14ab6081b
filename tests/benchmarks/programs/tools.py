"""The tool that the benchmarks deploy. It counts its calls as the handlers do."""

from handlers import calls

import warmrun


@warmrun.tool
async def echo(name: str) -> str:
    calls[0] += 1
    return name
