"""FANN, which has no softmax, Adam or mini-batches, on its nearest job: sigmoid outputs."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np


def compiled():
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("with_fann.c"), f"{folder}/with_fann.so"
        command = ["gcc", "-O2", "-shared", "-fPIC", source, "-o", library, "-lfloatfann", "-lm"]
        if subprocess.call(command):
            raise SystemExit("FANN needs gcc and its own headers: Debian's libfann-dev")
        return ctypes.CDLL(library)


def prepare(work, inputs, targets):
    fann = compiled()
    one_hot = np.identity(work.sizes[-1], np.float32)[targets]
    sizes = np.array(work.sizes, np.uint32)
    fann.prepare(len(sizes), sizes.ctypes, work.rows, inputs.ctypes, one_hot.ctypes)
    if work.descends:
        return lambda: fann.train(work.epochs, work.full_batch)
    return lambda: fann.predict(work.epochs)
