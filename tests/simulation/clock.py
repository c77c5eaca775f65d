"""The time of a simulated run. It is the real one, because the lab's certificates are valid from today."""

from datetime import datetime, timezone
from functools import cache


@cache
def now():
    return datetime.now(timezone.utc).replace(microsecond=0)
