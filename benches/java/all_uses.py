#!/usr/bin/env python3
"""Compares the cost of all-uses coverage with that of a plain JUnit run.

The project is one that scripts/real-projects.sh has laid out. docs/data-flow.md has the results.
"""

import argparse
import json
import resource
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Measured, measure
from peers import Peers


def cost(run: Callable[[], Measured]) -> tuple[float, float]:
    """The seconds that a command takes on the clock and on the processor."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds = run().seconds
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(project: Path, homhunt: Path, repeats: int, work: Path) -> None:
    """Prints the median times of both, with the project compiled, and their ratios."""

    def cover(name: str) -> Measured:
        # Each filter matches every test, and is new to the cache, so the tests run again.
        flags = ["--criterion", "all-uses", "--test-filter", f"|{name}", "--out", name, "--jobs", "1", "--json"]
        return measure([homhunt, "score", project, *flags], work, {"HOMHUNT_CACHE": str(work / "cache")})

    cold = cost(partial(cover, "cold"))
    pairs = [json.loads(line) for line in (work / "cold" / "pairs.jsonl").read_text().splitlines()]
    tests = sorted({test.split("#")[0].split("$")[0] for pair in pairs for test in pair["covered_by"]})
    peers = Peers(project, work, 1)
    plain = partial(measure, peers.junit(work / "none", tests), peers.root)
    rounds = [(cost(partial(cover, f"run-{number}")), cost(plain)) for number in range(repeats)]
    print(f"{len(pairs)} pairs; from an empty cache {cold[0]:.2f} s, and {cold[1]:.2f} s of processor time")
    for at, clock in enumerate(["elapsed", "processor"]):
        ours, theirs = (statistics.median(times[side][at] for times in rounds) for side in range(2))
        print(f"{clock}: coverage {ours:.2f} s, JUnit {theirs:.2f} s, ratio {ours / theirs:.2f}")


def main() -> None:
    """Reads the options and runs the comparison."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--homhunt", type=Path, default=Path("target/release/homhunt"))
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        compare(options.project.resolve(), options.homhunt.resolve(), options.repeats, Path(work))


if __name__ == "__main__":
    main()
