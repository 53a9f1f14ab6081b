"""`krt`. It imports only what the command in hand needs."""

import os
import re
import signal
import sys

from warmrun.cli import terminal
from warmrun_api.errors import WarmrunError


def main() -> None:
    terminal.prepare()
    try:
        _dispatch(sys.argv[1:])
    except WarmrunError as error:
        terminal.report(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        # Importing typer takes longer than all the rest of a call, so one with no option skips it.
        case ["invoke", *operands] if len(operands) in (1, 2) and not any(
            map(_is_option, operands)
        ):
            from warmrun.cli.calling import call_and_print

            call_and_print(*operands[:2])
        case _:
            from warmrun.cli.application import run

            run(arguments)


def _is_option(argument: str) -> bool:
    """Neither `-` nor a negative number is one."""
    return re.match("-[^0-9]", argument) is not None
