"""The task queue of the embedded mode: kombu's file system transport, made safe against crashes and a full disk."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Bindings stay in memory. kombu's file for them can be left empty, which stops every later start.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: Any, **_: Any) -> None:  # type: ignore[override]
        """Write the message under a temporary name, so that a reader never sees part of it."""
        path = Path(self.data_folder_out, f"{time.monotonic_ns():020}_{uuid.uuid4()}.{queue}.msg")
        temporary_path = path.with_suffix(".tmp")
        try:
            temporary_path.write_text(dumps(payload))
            temporary_path.rename(path)
        finally:
            temporary_path.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Discard a damaged message, as a power failure can leave. Beat repeats every task."""
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Of two workers, only one succeeds in unlinking the file.
            try:
                content = path.read_bytes()
                path.unlink()
            except FileNotFoundError:
                continue
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                payload = loads(content)
                self.Message(payload, channel=self)
                return payload
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
