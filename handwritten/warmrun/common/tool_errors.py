"""Explains a failure to a model, which cannot read `executed` and tends to retry."""

from warmrun_api.errors import WarmrunError

_VERDICTS = {
    "no": "The tool did not run.",
    "yes": "The tool ran, so calling it again may repeat its effects.",
    "unknown": "The tool may have run. Check for its effects before you call it again.",
}


def explain(error: WarmrunError) -> str:
    call = f" (invocation {error.invocation_id})" if error.invocation_id else ""
    return f"{error.code}: {error.detail}\n{_VERDICTS[error.executed]}{call}"
