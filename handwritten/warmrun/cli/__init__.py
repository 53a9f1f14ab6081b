"""`krt`. It imports only what the command in hand needs."""

import os
import signal
import sys

from warmrun.cli import terminal
from warmrun.cli.advice import advice_on
from warmrun.cli.arguments import command_first, read_invoke
from warmrun_api.errors import WarmrunError


def main() -> None:
    terminal.prepare()
    try:
        _dispatch(command_first(sys.argv[1:]))
    except WarmrunError as error:
        terminal.report(error)
        if advice := advice_on(error):
            terminal.say(advice)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _dispatch(arguments: list[str]) -> None:
    # Loading typer takes several times as long as all the rest of a call.
    if arguments[:1] == ["invoke"] and (keywords := read_invoke(arguments[1:])):
        from warmrun.cli.calling import call_and_print

        call_and_print(**keywords)
    else:
        from warmrun.cli.application import run

        run(arguments)
