"""A workload, its data and the way it is timed: what all peers share."""

import time
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

RATES = {"gd": 0.01, "adam": 0.001}


@dataclass(frozen=True)
class Workload:
    rows: int
    sizes: list[int]
    trainer: str  # gd, adam, lm, or none to predict
    epochs: int
    batch: int = 0
    activation: str = "tansig"
    cell: str | None = None  # elman or lstm
    steps: int = 0

    @property
    def descends(self):
        return self.trainer in RATES

    @property
    def full_batch(self):
        return self.batch >= self.rows

    def data(self):
        """Inputs and targets: a curve for LM, sequences for a cell, and otherwise classes."""
        rng = np.random.default_rng(1)
        width = self.sizes[0]
        if self.trainer == "lm":
            inputs = rng.uniform(-1, 1, (self.rows, width))
            waves = np.sin(inputs @ rng.normal(size=(width, 4)))
            return inputs, waves.sum(axis=1) + rng.normal(0, 0.05, self.rows)
        if self.cell:
            inputs = rng.standard_normal((self.rows, self.steps, width), np.float32)
            return inputs, np.tanh(inputs[:, :, :1].cumsum(axis=1) / 5)
        inputs = rng.standard_normal((self.rows, width), np.float32)
        teacher = rng.normal(size=(width, self.sizes[-1]))
        return inputs, np.argmax(inputs @ teacher, axis=1)


def start_layers(sizes, dtype=np.float32):
    """A (matrix, bias) pair per layer, with weights of variance 1 / fan-in."""
    rng = np.random.default_rng(2)
    return [
        (rng.normal(0, fan_in**-0.5, (fan_in, units)).astype(dtype), np.zeros(units, dtype))
        for fan_in, units in pairwise(sizes)
    ]


def warm_median(job):
    """The median seconds of three runs, after one that compiles and warms up."""
    marks = []
    for _ in range(4):
        job()
        marks.append(time.perf_counter())
    return float(np.median(np.diff(marks)))
