"""A peer as a user's script: reads a CSV file, scales it, trains a classifier and saves it.

Usage: from_csv.py PEER DATA MODEL HIDDEN BATCH EPOCHS. The last column holds the classes.
"""

import importlib
import pickle
import sys

import numpy as np
from workload import Workload

peer, data, model, hidden, batch, epochs = sys.argv[1:]
numbers = {}
# NumPy has read the whole file before pandas would have been imported.
by_name = {-1: lambda label: numbers.setdefault(label, len(numbers))}
table = np.loadtxt(data, np.float32, delimiter=",", skiprows=1, converters=by_name)
inputs, labels = table[:, :-1], table[:, -1].astype(np.int64)
centre, spread = inputs.mean(axis=0), inputs.std(axis=0)
sizes = [inputs.shape[1], *map(int, hidden.split(",")), len(numbers)]
work = Workload(len(table), sizes, "adam", int(epochs), int(batch), "relu")
fit = importlib.import_module(f"with_{peer}").prepare(work, (inputs - centre) / spread, labels)
with open(model, "wb") as file:
    pickle.dump((centre, spread, numbers, fit()), file)
