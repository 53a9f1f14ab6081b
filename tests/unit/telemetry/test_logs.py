import json
import logging
import sys

from warmrun.telemetry.logs import JsonFormatter


def line_for(message, **attributes):
    record = logging.makeLogRecord({"msg": message, "levelname": "INFO", **attributes})
    return JsonFormatter(runtime="python").format(record)


def test_a_line_names_what_it_is_about():
    entry = json.loads(line_for("Call failed", run_uid="u-1", invocation_id="order-7"))
    expected = {"runtime": "python", "run_uid": "u-1", "invocation_id": "order-7", "level": "info"}
    assert entry.items() >= expected.items()


def test_text_cannot_forge_a_line_or_steer_a_terminal():
    text = 'one\n{"level": "error"}\r\x1b[2J\u2028\udc80'
    line = line_for(text)
    assert line.isascii() and line.isprintable()
    assert json.loads(line)["message"] == text


def test_tokens_in_messages_and_exceptions_are_redacted():
    token = "eyJhbGciOi.c2VjcmV0.c2ln"
    try:
        raise OSError(f"refused {token}")
    except OSError:
        line = line_for("sent {'Authorization': 'Bearer s3cret'}", exc_info=sys.exc_info())
    assert token not in line
    assert "s3cret" not in line
    assert "OSError: refused [redacted]" in json.loads(line)["exception"]
