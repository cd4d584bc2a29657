#!/usr/bin/env python3
"""Compares homhunt with PIT, with LittleDarwin, and with one compiler and one JUnit process for each mutant.

The project is one that scripts/real-projects.sh has laid out, or an AspectJ one in subjects/.
It prints a table in Markdown. docs/benchmarks-java.md has the method.
"""

import argparse
import csv
import json
import math
import os
import random
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

from measure import Measured, measure
from peers import Peers, Weaving

STRATEGIES = ["genetic", "local", "data-guided", "test-guided", "enumeration", "random"]


class Bench:
    """One project, with a cache of its own."""

    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options, self.work = options, work
        self.subject: list[object] = [options.project.resolve()]
        if options.prefix:
            self.subject += ["--include", options.prefix.replace(".", "/") + "*"]
            self.subject += ["--test-filter", "^" + options.prefix.replace(".", r"\.")]

    def homhunt(self, *words: object) -> tuple[dict[str, Any], Measured]:
        """Runs a command and reads its summary."""
        command = [self.options.homhunt.resolve(), *words, "--json", "--jobs", self.options.jobs]
        measured = measure(command, self.work, {"HOMHUNT_CACHE": str(self.work / "cache")})
        return json.loads(measured.output), measured

    def cold(self, command: str, effort: int, *flags: object) -> tuple[dict[str, Any], Measured]:
        """Runs a command with an empty cache, so that even the helpers are compiled."""
        shutil.rmtree(self.work / "cache", ignore_errors=True)
        out = "-".join(map(str, [command, effort, *flags[1:2]]))
        return self.homhunt(command, *self.subject, *flags, "--effort", effort, "--out", out)

    def matrix(self) -> list[list[str]]:
        """The kill matrix that `score` wrote."""
        with (self.work / "score-1" / "kill-matrix.csv").open(newline="") as file:
            return list(csv.reader(file))

    def patches(self) -> list[Path]:
        """A sample of mutants on which every test ends: the plain way could only wait for the others."""
        ending = [row[0] for row in self.matrix()[1:] if {"", "passed", "assertion", "exception"} >= set(row[4:])]
        chosen = random.Random(1).sample(ending, self.options.plain_mutants)
        self.homhunt("export", "score-1", *chosen, "--foms", "--to", "patches")
        return sorted((self.work / "patches").glob("*.patch"))

    def run(self) -> None:
        """Prints each figure as it is measured."""
        parts = self.options.parts
        print("| Job | Result | Seconds | MB | homhunt is faster by |\n| --- | --- | --: | --: | --: |")
        score, cold = self.cold("score", 1)
        rate = score["foms"] / cold.seconds
        report("`score`", f"{score['foms']:,} mutants on {score['tests']:,} tests", cold)
        if "pairs" in parts:
            for effort in [0, 1]:
                search, measured = self.cold("search", effort)
                found = f"{search['subtle']:,} subtle pairs of {search['explored']:,} tried, {search['undecided']:,} undecided"
                report(f"`search --effort {effort}`", found, measured)
        if not {"pit", "littledarwin", "homs"} & set(parts):
            return
        tests = sorted({name.split("#")[0].split("$")[0] for name in self.matrix()[0][4:]})
        package = ".".join(os.path.commonprefix([test.split(".") for test in tests]))
        kind = Weaving if "ABAR" in score["operators"] else Peers
        peers = kind(self.options.project, self.work, self.options.jobs)
        if "pit" in parts:
            mutants, pit = peers.pit((self.options.prefix or package + ".") + "*", tests, self.options.pit_limit)
            state, bound = ("stopped unfinished", "over ") if pit.stopped else ("finished", "")
            report("PIT", f"{mutants:,} mutants, {state}", pit, f"{bound}{rate * pit.seconds / mutants:.1f}")
        if "littledarwin" in parts:
            self.little_darwin(peers, tests)
        if "homs" in parts:
            self.strategies(peers.seconds_per_mutant(self.patches(), tests))

    def little_darwin(self, peers: Peers, tests: list[str]) -> None:
        """Both tools run as many random pairs of faults as they make, from nothing."""
        mutants, theirs = peers.little_darwin(tests, self.options.darwin_limit)
        flags = ["--strategy", "random", "--max-degree", 2, "--budget", self.options.budget]
        search, ours = self.cold("search", 0, *flags)
        report("`search --strategy random --max-degree 2 --effort 0`", f"{search['explored']:,} pairs", ours)
        ratio = search["explored"] / ours.seconds * theirs.seconds / mutants
        report("LittleDarwin `--higher-order 2`", f"{mutants:,} pairs", theirs, f"{ratio:,.0f}")

    def strategies(self, plain: float) -> None:
        """Times each published strategy in a new process, on the cached first-order matrix."""
        print(f"| Compiling and JUnit | One mutant | {plain:.2f} | | |", flush=True)
        ratios = []
        shutil.copytree(self.work / "cache", self.work / "first-order")
        for strategy in STRATEGIES:
            if not self.options.share_builds:
                shutil.rmtree(self.work / "cache")
                shutil.copytree(self.work / "first-order", self.work / "cache")
            # The plain way gives no verdicts either.
            flags = ["--strategy", strategy, "--budget", self.options.budget, "--effort", 0, "--out", strategy]
            search, measured = self.homhunt("search", *self.subject, *flags)
            each = measured.seconds / search["explored"]
            ratios.append(plain / each)
            result = f"{search['explored']:,} HOMs, {each * 1e6:.0f} µs each"
            report(f"`search --strategy {strategy} --effort 0`", result, measured, f"{ratios[-1]:,.0f}")
        print(f"| Those six | Geometric mean | | | {statistics.geometric_mean(ratios):,.0f} |", flush=True)


def report(job: str, result: str, measured: Measured, ratio: str = "") -> None:
    """Prints one row of the table."""
    print(f"| {job} | {result} | {measured.seconds:.1f} | {measured.peak_megabytes:,.0f} | {ratio} |", flush=True)


def main() -> None:
    """Reads the options and runs the comparison."""
    parts = ["pairs", "pit", "homs"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--homhunt", type=Path, default=Path("target/release/homhunt"))
    parser.add_argument("--prefix", default="", help="use only the classes and tests whose full names start with this")
    parser.add_argument("--parts", nargs="*", choices=[*parts, "littledarwin"], default=parts)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--budget", type=int, default=50_000)
    parser.add_argument("--pit-limit", type=float, default=math.inf, help="stop PIT after this many seconds")
    parser.add_argument("--darwin-limit", type=float, default=30, help="the seconds for LittleDarwin's test runs")
    parser.add_argument("--plain-mutants", type=int, default=10)
    parser.add_argument("--share-builds", action="store_true", help="let a strategy use those of the ones before it")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the runs and the cache")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if options.keep:
            options.keep.mkdir()
        Bench(options, (options.keep or Path(work)).resolve()).run()


if __name__ == "__main__":
    main()
