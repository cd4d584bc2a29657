"""Times a command and samples the memory of its whole process tree (Linux)."""

import math
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Measured:
    """What one command took and printed."""

    seconds: float
    peak_megabytes: float
    output: str
    stopped: bool = False


def tree_kilobytes(pid: int) -> int:
    """The resident memory of a process and all its descendants."""
    total = 0
    # Processes and threads end while they are being read.
    with suppress(OSError):
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                total += sum(tree_kilobytes(int(child)) for child in listing.read_text().split())
    return total


def measure(
    command: Sequence[object], folder: Path, environment: Mapping[str, str] | None = None, limit: float = math.inf
) -> Measured:
    """Runs a command that must succeed, unless it is stopped after `limit` seconds."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        start, peak = time.perf_counter(), 0
        variables = {**os.environ, **(environment or {})}
        process = subprocess.Popen(words, cwd=folder, stdout=out, stderr=err, env=variables, process_group=0)
        while process.poll() is None:
            peak = max(peak, tree_kilobytes(process.pid))
            if time.perf_counter() - start > limit:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                return Measured(limit, peak / 1024, "", stopped=True)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if process.returncode != 0:
            raise SystemExit(f"{words[0]} failed:\n{out.read()[-2000:]}\n{err.read()[-4000:]}")
        return Measured(seconds, peak / 1024, out.read())
