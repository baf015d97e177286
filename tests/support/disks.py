"""Small file systems, for tests of a full disk."""

import errno
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path


class Disk:
    def __init__(self, path):
        self.path, self.filler_path = path, path / "filler"

    def fill(self, free_bytes=0):
        with self.filler_path.open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            filler.truncate(filler.tell() - free_bytes)

    def free(self):
        self.filler_path.unlink()


@contextmanager
def mount_disk(megabytes):
    with tempfile.TemporaryDirectory(prefix="tripeaks-disk-") as directory:
        command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", directory]
        subprocess.run(command, check=True, capture_output=True)
        try:
            yield Disk(Path(directory))
        finally:
            subprocess.run(["umount", "--lazy", directory], check=True)


@cache
def can_mount():
    try:
        with mount_disk(megabytes=1):
            return True
    except OSError, subprocess.CalledProcessError:
        return False
