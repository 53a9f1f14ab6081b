"""The memory that an idle worker shares with no other process."""

import psutil

from tests.benchmarks.local import unique_name
from tests.benchmarks.report import Row
from tests.support.objects import function

REPORT_PID = "import os\ndef handler(event):\n    return os.getpid()\n"


def measure(bench):
    server, name = bench.server, unique_name()
    server.api.create_function("default", function(name, REPORT_PID, pool={"minWorkers": 1}))
    private = psutil.Process(server.client.invoke(name)).memory_full_info().uss
    server.client.delete(name)
    yield Row("Idle worker, private memory", "MB", private / 1e6, "budget", 8, at_most=1)
