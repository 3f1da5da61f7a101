"""Compares the test error of Backprop's defaults with scikit-learn's, on the same splits.

The error is the RMSE, or the share of wrong classes. BACKPROP_DATA names the folder of public
data; the tables of the other groups need Rscript with mlbench, modeldata and kernlab.
"""

import argparse
import json
import subprocess
import sys
import warnings
from itertools import islice
from pathlib import Path
from statistics import fmean, geometric_mean
from tempfile import gettempdir

import pandas as pd
import rivals
import tables

BENCH = Path(__file__).resolve().parent.parent
RIVALS = rivals.trees, rivals.mlp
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
    parser.add_argument("--compared", type=int, help="the most of them that the rivals run on")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--rivals-only", action="store_true", help="only fill the cache")
    parser.add_argument("--cache", type=Path, default=Path(gettempdir(), "backprop-tables"))
    options = parser.parse_args()
    options.cache.mkdir(exist_ok=True)
    warnings.simplefilter("ignore")

    names = [name for given in options.names for name in tables.GROUPS.get(given, [given])]
    splits = {name: prepare(name, options.cache)[: options.splits] for name in names}
    others = {
        name: [
            rival_error(rival, name, tests[: options.compared], options.cache) for rival in RIVALS
        ]
        for name, tests in splits.items()
    }
    if not options.rivals_only:
        report(splits, others, own_figures(splits, options), options.compared)


def report(splits, others, figures, compared):
    headings = "splits", "error", "first", "covered", "CPU s", "trees", "MLP", "/trees", "/MLP"
    print(" " * 16 + "".join(f"{heading:>10}" for heading in headings))
    ratios = []
    for name, tests in splits.items():
        errors, coverages, seconds = zip(*islice(figures, len(tests)), strict=True)
        # Half a wrong row stands in for none, so that every ratio exists.
        least = 0.5 / sum(map(len, tests[:compared]))
        own = fmean(errors[:compared]) or least
        ratios.append([own / (other or least) for other in others[name]])
        cells = len(tests), fmean(errors), errors[0], fmean(coverages), fmean(seconds)
        print(f"{name:16}" + "".join(f"{x:10.4g}" for x in (*cells, *others[name], *ratios[-1])))
    means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
    print(f"{'geometric mean':86}{means[0]:10.4g}{means[1]:10.4g}")


if __name__ == "__main__":
    main()
