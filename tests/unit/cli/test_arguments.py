import pytest
import typer

from warmrun.cli.arguments import INVOKE_OPTIONS, command_first, read_invoke
from warmrun.cli.commands import invoke


@pytest.fixture
def command():
    app = typer.Typer(add_completion=False)
    app.command()(invoke.invoke)
    return typer.main.get_command(app)


def test_the_quick_reader_knows_the_options_that_typer_does(command):
    flags = {tuple(each.opts) for each in command.params if each.opts[0].startswith("-")}
    local = {("--local",), ("--handler",), ("--runtime",), ("--env", "-e"), ("--env-file",)}
    each = {("--each",), ("--concurrency",), ("--unordered",)}
    assert flags - local - each == set(INVOKE_OPTIONS)


def test_the_quick_reader_reads_them_as_typer_does(command, monkeypatch):
    line = "--timeout 1m f --invocation-id=a=b --stream-input items --tool t"
    line += " --priority -2 -r - -o json --context c -n team"
    seen = {}
    monkeypatch.setattr(
        invoke,
        "call_and_print",
        lambda name, argument, **rest: seen.update(rest, name=name, argument=argument),
    )
    command.main(line.split(), standalone_mode=False)
    assert read_invoke(line.split()) == seen


@pytest.mark.parametrize(
    "line", ["", "f 1 2", "f --help", "f --timeout", "f --timeout=soon", "f --raw=1", "f -o yaml"]
)
def test_help_and_mistakes_are_left_to_typer(line):
    assert read_invoke(line.split()) is None


def test_shared_options_may_come_before_the_command():
    given = ["--context=c", "-n", "team", "run", "job.py", "--", "-n"]
    assert command_first(given) == ["run", "--context=c", "-n", "team", "job.py", "--", "-n"]
