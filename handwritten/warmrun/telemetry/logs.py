"""Our own logs: one JSON object on each line, so that no text can forge another line.

Use the standard `logging` module, and name what a record is about in `extra`:
`log.warning("Worker crashed", extra={"run_uid": uid, "invocation_id": call.invocation_id})`.
"""

import json
import logging
import re
from datetime import UTC, datetime

_STANDARD_ATTRIBUTES = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
# We log no token, but a library's exception may quote a request's headers.
_TOKEN = re.compile(r"(?<=Bearer )[\w.~+/=-]+|eyJ[\w-]+\.[\w-]+\.[\w-]*")


class JsonFormatter(logging.Formatter):
    def __init__(self, **fields: str) -> None:
        super().__init__()
        self._fields = fields

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _redact(record.getMessage()),
            **self._fields,
            **{
                key: value for key, value in vars(record).items() if key not in _STANDARD_ATTRIBUTES
            },
        }
        if record.exc_info:
            entry["exception"] = _redact(self.formatException(record.exc_info))
        return json.dumps(entry, default=lambda value: _redact(str(value)))


def configure_logging(level: str = "info", **fields: str) -> None:
    """Sends this process's logs to stderr. Every line carries `fields`, such as its `runtime`.

    Libraries log only their warnings, since some of them print whole requests below that.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(**fields))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("warmrun").setLevel(level.upper())
    logging.captureWarnings(True)


def _redact(text: str) -> str:
    return _TOKEN.sub("[redacted]", text)
