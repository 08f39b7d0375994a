"""What the service takes at most. docs/service.md states the same figures."""

import dataclasses


@dataclasses.dataclass(frozen=True)
class Limits:
    body_bytes: int = 1 << 20
    file_bytes: int = 32 << 20
    message_bytes: int = 1 << 18  # Of one live update.
    body_seconds: float = 30.0  # For a body to arrive.
    requests: int = 512  # Under way at once.
    files: int = 4
    channels: int = 256
    idle_seconds: float = 120.0  # Between two updates of a channel.
