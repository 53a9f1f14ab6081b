"""The outputs file: `KEY=VALUE` lines that a task or a call leaves for its caller."""

from collections.abc import Mapping

from warmrun_api import limits


class OutputsInvalid(ValueError):
    """The file is not UTF-8 `KEY=VALUE` lines."""


class OutputsTooLarge(ValueError):
    """The outputs are over a limit."""


def parse_outputs(data: bytes) -> dict[str, str]:
    """Readers need pass no more than one byte over `limits.OUTPUTS_FILE_BYTES`."""
    _check_size("the outputs file", len(data), limits.OUTPUTS_FILE_BYTES)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise OutputsInvalid(f"the outputs file is not UTF-8 at byte {error.start}") from None
    outputs = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if not line or line.startswith("#"):
            continue
        key, equals, value = line.partition("=")
        if not key or not equals:
            raise OutputsInvalid(f"line {number} of the outputs file is not KEY=VALUE")
        outputs[key.rstrip()] = value.lstrip()
    check_outputs(outputs)
    return outputs


def check_outputs(outputs: Mapping[str, str]) -> None:
    if len(outputs) > limits.OUTPUTS_KEYS:
        raise OutputsTooLarge(
            f"there are {len(outputs)} outputs, and the limit is {limits.OUTPUTS_KEYS}"
        )
    total = 0
    for key, value in outputs.items():
        key_bytes, value_bytes = len(key.encode()), len(value.encode())
        _check_size(f"the output key {key[:32]!r}", key_bytes, limits.OUTPUTS_KEY_BYTES)
        _check_size(f"the value of output {key!r}", value_bytes, limits.OUTPUTS_VALUE_BYTES)
        total += key_bytes + value_bytes
    _check_size("the sum of all outputs", total, limits.OUTPUTS_TOTAL_BYTES)


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise OutputsTooLarge(f"{what} is over the limit of {limit} bytes")
