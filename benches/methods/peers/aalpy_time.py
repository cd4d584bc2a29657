"""Prints the seconds that AALpy takes to make a suite as a list.

The arguments are `w` or `wp`, and a model as the bench writes it.
"""

import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from aalpy import MealyMachine, WMethodEqOracle  # type: ignore[import-untyped]
from aalpy.oracles.WpMethodEqOracle import (  # type: ignore[import-untyped]
    first_phase_it,
    second_phase_it,
)


def read(path: Path) -> MealyMachine:
    rows: dict[str, dict[str, tuple[str, str]]] = {}
    pattern = r'(\d+) -> (\d+) \[label="(\d+) / (\d+)"'
    for state, target, symbol, output in re.findall(pattern, path.read_text()):
        rows.setdefault(state, {})[symbol] = (output, target)
    return MealyMachine.from_state_setup(rows)


def tests(method: str, machine: MealyMachine) -> Iterator[tuple[str, ...]]:
    """The tests that the method's oracle would run, with no extra states."""
    inputs = machine.get_input_alphabet()
    words = machine.compute_characterization_set()
    states = {state.prefix for state in machine.states}
    transitions = {prefix + (symbol,) for prefix in states for symbol in inputs}
    if method == "w":
        oracle = WMethodEqOracle(inputs, None, len(states))
        yield from oracle.test_suite(list(transitions), 1, words)
    else:
        yield from first_phase_it(inputs, states, 1, words)
        yield from second_phase_it(machine, inputs, transitions - states, 1)


def main() -> None:
    machine = read(Path(sys.argv[2]))
    start = time.perf_counter()
    if not list(tests(sys.argv[1], machine)):
        sys.exit("the suite is empty")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
