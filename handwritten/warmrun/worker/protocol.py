"""What the spec says of frames and the envelope.

A worker cannot import `warmrun_api`, so `boot.py` loads the generated file in this module's place.
"""

from warmrun_api.envelope import Envelope, Form, Kind, RunOptions, envelope_from_json

__all__ = ["Envelope", "Form", "Kind", "RunOptions", "envelope_from_json"]
