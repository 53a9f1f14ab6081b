# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Sizes, counts and times that warmrun holds to."""

from typing import Final

REQUEST_BODY_BYTES: Final = 1048576
"""The input of one call."""

OUTPUT_BYTES: Final = 1048576
"""The output of one call, or one item of a stream."""

INVOCATION_ID_BYTES: Final = 128
"""An invocation ID."""

OBJECT_BODY_BYTES: Final = 1441792
"""A request that writes an object."""

INLINE_SOURCE_CHARS: Final = 262144
"""Inline source."""

ARCHIVE_CHARS: Final = 1048576
"""A source archive, as base64."""

UNPACKED_SOURCE_BYTES: Final = 104857600
"""An archive or a Git checkout, once unpacked."""

UNPACKED_SOURCE_FILES: Final = 20000
"""The entries of an archive."""

CLONE_SECONDS: Final = 30
"""Fetching a Git source."""

CHECKOUT_SECONDS: Final = 15
"""Checking out a Git source."""

PATH_CHARS: Final = 4096
"""A path inside a source."""

URL_CHARS: Final = 2048
"""A URL or an image name."""

CA_BUNDLE_CHARS: Final = 16384
"""An endpoint's CA bundle, as base64."""

MESSAGE_CHARS: Final = 4096
"""A status message."""

ENV_VARS: Final = 256
"""The environment variables of a Run."""

ENV_VALUE_CHARS: Final = 32768
"""The value of an environment variable."""

OUTPUTS_KEYS: Final = 64
"""The keys of an outputs file."""

OUTPUTS_KEY_BYTES: Final = 128
"""One key of an outputs file."""

OUTPUTS_VALUE_BYTES: Final = 8192
"""One value of an outputs file."""

OUTPUTS_TOTAL_BYTES: Final = 65536
"""All keys and values of an outputs file."""

FUNCTION_REPLICAS: Final = 100
"""The replicas of a Function."""

RETRY_BACKOFF_SECONDS: Final = 60
"""The longest wait between two attempts of a Run."""

REVISION_RETRY_SECONDS: Final = 300
"""The longest wait before a Function tries a failed revision again."""

DRAIN_SECONDS: Final = 30
"""How long calls in flight may go on once their Run is cancelled or expired."""

LONGEST_DRAIN_SECONDS: Final = 300
"""How long calls in flight may go on once their Run is deleted or replaced."""

SECRET_WAIT_SECONDS: Final = 10
"""How long a Run waits for a Secret or ConfigMap that it cannot read yet."""

HEARTBEAT_SECONDS: Final = 5
"""The time between two heartbeats of a Runtime Pod."""

SCHEDULABLE_HEARTBEAT_SECONDS: Final = 15
"""The age of a heartbeat at which a Pod gets no new Run."""

DISPATCH_HEARTBEAT_SECONDS: Final = 25
"""The age of its own heartbeat at which a Pod starts no call."""

STALE_HEARTBEAT_SECONDS: Final = 30
"""The age of a heartbeat at which a Pod is deleted and its Runs move."""

DEFAULT_RUNS_PER_POD: Final = 2
"""The capacity of a Runtime that states none."""

LOCAL_RUNS_PER_POD: Final = 10000
"""The capacity of each Runtime of `krt dev`."""
