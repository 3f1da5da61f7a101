"""Compares the test error of Backprop's defaults with scikit-learn's, on the same splits.

The error is the RMSE, or the share of wrong classes. BACKPROP_DATA names the folder of public
data; the tables of the other groups need Rscript with mlbench, modeldata and kernlab.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from itertools import islice
from pathlib import Path
from statistics import fmean, geometric_mean

import pandas as pd
import rivals
import tables

BENCH = Path(__file__).resolve().parent.parent
LOADERS = {name: load for group in tables.GROUPS.values() for name, load in group.items()}


def prepare(name, cache):
    """Writes the table and its splits, once, and returns the test rows of each split."""
    splits = cache / f"{name}.splits"
    if not splits.exists():
        frame = LOADERS[name]()
        frame.to_csv(cache / f"{name}.csv", index=False)
        splits.write_text("".join(" ".join(map(str, rows)) + "\n" for rows in tables.tests(frame)))
    return [[int(row) for row in line.split()] for line in splits.read_text().splitlines()]


def rival_error(rival, name, tests, cache):
    file = cache / f"{name}.{rival.__name__}.json"
    errors = json.loads(file.read_text()) if file.exists() else []
    frame = pd.read_csv(cache / f"{name}.csv")
    errors += [rival(frame, test) for test in tests[len(errors) :]]
    file.write_text(json.dumps(errors))
    return fmean(errors[: len(tests)])


def own_figures(names, options):
    """For each split of each table in turn: the error, the coverage and the processor seconds."""
    stems = [options.cache / name for name in names]
    command = [BENCH / "java", "Accuracy", options.effort, str(options.splits), *stems]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        for line in run.stdout:
            yield [float(word) for word in line.split()]
    sys.exit(f"bench/java ended with status {run.returncode}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=[*tables.GROUPS, *LOADERS], metavar="TABLE")
    parser.add_argument("--splits", type=int, default=20, help="the most splits of a table")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--rivals-only", action="store_true")
    parser.add_argument(
        "--cache", type=Path, default=Path(tempfile.gettempdir(), "backprop-tables")
    )
    options = parser.parse_args()
    options.cache.mkdir(exist_ok=True)
    warnings.simplefilter("ignore")

    print(f"{'table':16}splits     trees       MLP  backprop  /trees    /MLP  covered  CPU s")
    names = [name for given in options.names for name in tables.GROUPS.get(given, [given])]
    splits = [prepare(name, options.cache)[: options.splits] for name in names]
    figures = own_figures(names, options)
    ratios = []
    for name, tests in zip(names, splits, strict=True):
        others = [rival_error(r, name, tests, options.cache) for r in (rivals.trees, rivals.mlp)]
        line = f"{name:16}{len(tests):6}{others[0]:10.4g}{others[1]:10.4g}"
        if not options.rivals_only:
            error, coverage, seconds = map(fmean, zip(*islice(figures, len(tests)), strict=True))
            # Half a wrong row stands in for none, so that every ratio exists.
            least = 0.5 / sum(map(len, tests))
            ratios.append([(error or least) / (other or least) for other in others])
            line += f"{error:10.4g}{ratios[-1][0]:8.3f}{ratios[-1][1]:8.3f}"
            line += f"{coverage:9.3f}{seconds:7.1f}"
        print(line, flush=True)
    if ratios:
        means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
        print(f"{'geometric mean':52}{means[0]:8.3f}{means[1]:8.3f}")


if __name__ == "__main__":
    main()
