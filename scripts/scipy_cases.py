#!/usr/bin/env python3
"""Print SciPy's answers for the statistics' tests.

python3 scripts/scipy_cases.py > src/statistics/scipy-cases.jsonl
"""

import json
import random
import statistics

from scipy import stats  # type: ignore[import-untyped, import-not-found, unused-ignore]

SIZES = [(1, 1), (1, 4), (2, 2), (3, 3), (5, 5), (8, 8), (8, 30), (9, 9), (30, 30)]


def samples() -> list[tuple[list[int], list[int]]]:
    """Pairs of samples: tiny and usual, tied and untied, alike and far apart."""
    rng = random.Random(1)
    pairs = [([1, 2, 3, 4, 5], [6, 7, 8, 9, 10]), ([7] * 30, [0] * 30), ([0] * 30, [0] * 29 + [1])]
    for m, n in SIZES:
        for shift in (0, 1, 3):
            tied = [rng.randrange(4) for _ in range(m + n)]
            untied = [2 * value for value in rng.sample(range(100), m + n)]
            pairs.append((tied[:m], [value + shift for value in tied[m:]]))
            pairs.append((untied[:m], [value + 50 * shift + 1 for value in untied[m:]]))
    return pairs


def main() -> None:
    """Print one case on each line."""
    for first, second in samples():
        test = stats.mannwhitneyu(first, second)
        mean = statistics.fmean(first)
        margin = None
        if len(first) > 1:
            margin = stats.t.ppf(0.975, len(first) - 1) * stats.sem(first)
        case = {
            "first": first,
            "second": second,
            "u": test.statistic,
            "p": test.pvalue,
            "mean": mean,
            "median": statistics.median(first),
            "margin": margin,
        }
        print(json.dumps(case, separators=(",", ":"), allow_nan=False))


if __name__ == "__main__":
    main()
