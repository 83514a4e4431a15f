"""Follows the memory of a process and of those that it starts. Linux only."""

import os
import time
from pathlib import Path

PARTS = 6


def resident_bytes(parent: int) -> list[int]:
    """The memory of a process and of each that it has started."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rpartition(")")[2].split()
        except OSError:
            continue  # It has just ended.
        if str(parent) in (process.name, fields[1]):
            sizes.append(int(fields[21]) * os.sysconf("SC_PAGE_SIZE"))
    return sizes


class Peaks:
    """The most memory in each of the equal parts of a run that starts now, which shows growth."""

    def __init__(self, seconds: float) -> None:
        self.start, self.seconds, self.bytes = time.monotonic(), seconds, [0] * PARTS

    def note(self, size: int) -> None:
        part = min(int(PARTS * (time.monotonic() - self.start) / self.seconds), PARTS - 1)
        self.bytes[part] = max(self.bytes[part], size)

    def __str__(self) -> str:
        return f"{', '.join(f'{size / 1e6:.0f}' for size in self.bytes)} MB in {PARTS} equal parts"
