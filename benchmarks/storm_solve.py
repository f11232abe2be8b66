"""Storm's side, as a process of its own: builds and solves a model that `storm_model` wrote."""

import json
import sys
import time

import numpy as np
import stormpy

# Entries are handed over in batches, so that Python's lists do not count against Storm's memory.
BATCH = 100_000


def build(arrays: dict[str, np.ndarray]):
    rows, groups = arrays["rows"], arrays["groups"]
    builder = stormpy.datastructures.SparseMatrixBuilder[float](
        len(arrays["rewards"]), len(groups), len(rows), True, True, len(groups)
    )
    firsts = [*np.searchsorted(rows, groups[::BATCH]), len(rows)]
    for batch in range(len(firsts) - 1):
        part = slice(firsts[batch], firsts[batch + 1])
        builder.add_next_values(
            *(arrays[name][part].tolist() for name in ("rows", "columns", "chances")),
            groups[batch * BATCH : (batch + 1) * BATCH].tolist(),
        )
    labels = stormpy.models.StateLabeling(len(groups))
    for label, state in zip(("init", "holed"), arrays["ends"].tolist(), strict=True):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    strokes = stormpy.models.SparseRewardModel[float](None, memoryview(arrays["rewards"]))
    arrays.clear()
    parts = stormpy.models.SparseModelComponents[float](builder.build(), labels, {"": strokes})
    return stormpy.models.SparseMdp[float](parts)


def solve(model) -> float:
    environment = stormpy.environments.sound()
    solver = environment.solver().min_max()
    solver.method = stormpy.environments.MinMaxMethod.OPTIMISTIC_VALUE_ITERATION
    solver.precision = stormpy.Rational("1/1000000000")
    question = stormpy.parse_property('Rmin=? [F "holed"]')
    result = stormpy.model_checking(model, question, environment=environment)
    return result.get_value(model.initial_states[0])


def main() -> None:
    arrays = dict(np.load(sys.argv[1]))
    start = time.perf_counter()
    model = build(arrays)
    built = time.perf_counter()
    mean = solve(model)
    times = {"build": built - start, "solve": time.perf_counter() - built}
    print(json.dumps({"mean": mean, "states": model.nr_states, **times}))


if __name__ == "__main__":
    main()
