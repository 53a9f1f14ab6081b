"""Starts the local server, deploys hello.py and calls it. `make run` runs this."""

import json
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from warmrun import Client
from warmrun.common.home import Connection, krt_home
from warmrun_api.errors import WarmrunError

KRT = Path(sys.executable).with_name("krt")
NAME = "hello-example"
EVENT = {"name": "Ada"}


def local_client():
    local = Connection.load(krt_home())
    return Client(local.url, token=local.token, ca_file=local.ca_file)


def is_serving():
    with suppress(OSError, ValueError, WarmrunError), local_client() as client:
        return client.api.check_readiness().status == "ok"
    return False


@contextmanager
def own_server():
    # In a group of its own, it hears of Ctrl-C once, from here.
    with subprocess.Popen(
        [KRT, "dev"], stdout=subprocess.PIPE, text=True, process_group=0
    ) as server:
        try:
            if not (greeting := server.stdout.readline()):
                sys.exit("The server did not start.")
            print(greeting, end="")
            yield server
        finally:
            server.terminate()


def first_call():
    with local_client() as client:
        function = client.deploy(NAME, Path(__file__).with_name("hello.py"))
        reply = client.invoke(NAME, EVENT)
    event, url = json.dumps(EVENT), function.status.endpoint.url
    curl = shlex.join(["curl", "--cacert", str(client.server.ca_file), "-d", event, url])
    token = f"$(cat {shlex.quote(str(krt_home() / 'token'))})"
    print(f"\nDeployed hello.py as {NAME}, and called it with {event}:\n\n  {json.dumps(reply)}")
    print("\nWhile the server runs, either of these calls it again:\n")
    print(f'  {curl} -H "Authorization: Bearer {token}"')
    print(" ", shlex.join([str(KRT), "invoke", NAME, event]), flush=True)


def main():
    if is_serving():
        print("Using the local server that is already running.")
        first_call()
        return
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), own_server() as server:
        first_call()
        if sys.stdin.isatty() and sys.stdout.isatty():
            sys.exit(server.wait())


if __name__ == "__main__":
    main()
