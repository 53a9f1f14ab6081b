import io
import json

import yaml

from warmrun.cli import formats, terminal
from warmrun.cli.options import Format

UNRULY = "\x1b[31mred\x1b[0m \x1b]0;title\x07 \x9b2J back\rover [bold]é[/bold] :smile:"
TAMED = r"red \x1b]0;title\x07 \x9b2J back\rover [bold]é[/bold] :smile:"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_users_text_is_tamed_on_a_terminal_and_untouched_in_a_pipe():
    screen, pipe = Terminal(), io.StringIO()
    terminal.relay(UNRULY, screen)
    terminal.relay(UNRULY, pipe)
    assert (screen.getvalue(), pipe.getvalue()) == (TAMED, UNRULY)


def test_a_table_reads_no_markup(capsys):
    formats.print_table(["MESSAGE"], [[UNRULY]])
    assert TAMED in capsys.readouterr().out


def test_json_keeps_its_value_and_holds_no_control(capsys):
    terminal.print_json(UNRULY)
    printed = capsys.readouterr().out
    assert json.loads(printed) == UNRULY
    assert printed.strip().isprintable()


def test_yaml_quotes_what_kubernetes_would_misread(capsys):
    texts = ["y", "1e3", "0o17", "on", "two\nlines\n"]
    formats.print_document(texts, Format.YAML)
    printed = capsys.readouterr().out
    assert yaml.safe_load(printed) == texts
    assert printed.startswith('- "y"\n- "1e3"\n- "0o17"\n')
