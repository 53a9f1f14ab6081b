"""Values that Kubernetes puts on an object, in its own forms."""

import random
from datetime import UTC, datetime


def random_suffix() -> str:
    """What follows a `generateName`."""
    return "".join(random.choices("bcdfghjklmnpqrstvwxz2456789", k=5))


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
