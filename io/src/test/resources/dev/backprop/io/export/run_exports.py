"""Runs exports on the samples in samples.json, and prints a line of answers for each case."""

import importlib
import json
import math
import re
import statistics
import sys
from pathlib import Path

import numpy as np


def show(sample, outputs, labels=()):
    texts = ["x" + label.encode().hex() for label in labels]
    print(sample["name"], *[repr(float(output)) for output in outputs], *texts)


def python(sample):
    module = importlib.import_module(sample["name"])
    cases = [dict(zip(sample["inputs"], row, strict=True)) for row in sample["texts"]]
    state = None
    for step, case in enumerate(cases):
        if step < len(sample["history"]):
            state = module.prime(case, state, sample["history"][step])
            continue
        if sample["state"]:
            answer, state = module.step(case, state)
        else:
            answer = module.predict(case)
            columns = module.predict({name: [each[name] for each in cases] for name in case})
            rows = module.predict(sample["texts"])
            for name in sample["outputs"]:
                assert np.allclose([columns[name][step], rows[name][step]], answer[name], 1e-12)
        outputs = [answer[name] for name in sample["outputs"]]
        show(sample, outputs, [answer[name] for name in sample["classes"]])


def onnx(sample):
    import onnx
    import onnxruntime

    path = sample["name"] + ".onnx"
    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path)
    metadata = session.get_modelmeta().custom_metadata_map
    assert [entry["name"] for entry in json.loads(metadata["inputs"])] == sample["inputs"]
    assert json.loads(metadata["outputs"]) == sample["outputs"]
    given = {port.name: port for port in session.get_inputs()}
    real = np.float32 if session.get_outputs()[0].type == "tensor(float)" else np.float64
    raw = np.array(sample["raw"], float).astype(real)
    if not sample["state"]:
        outputs, *labels = session.run(None, {"inputs": raw})
        for row, values in enumerate(outputs):
            show(sample, values, [column[row] for column in labels])
        return
    state = np.zeros((1, sample["state"]), real)
    for step, row in enumerate(raw):
        primes = step < len(sample["history"])
        feed = {"inputs": row[None], "state": state}
        if "targets" in given:
            targets = sample["history"][step] if primes else [np.nan] * given["targets"].shape[1]
            feed["targets"] = np.array([targets], real)
        outputs, state, *labels = session.run(None, {name: feed[name] for name in given})
        if not primes:
            show(sample, outputs[0], [column[0] for column in labels])


def equation(sample):
    """Works the equations out as a reader would: line by line, from the names in the legend."""
    text = Path(sample["name"] + ".txt").read_text("utf-8").replace("\n    ", " ")
    code = ["from numpy import *", "from builtins import min, pow"]
    for line in text.split("\n"):
        if line and not line.startswith("#"):
            line = re.sub(r"^(\w+)\(z\) =", r"\1 = lambda z:", line).replace("if(", "choose(")
            code.append(re.sub(r"(SHARE)\[(.*)]", r"\1[int(\2)]", line))
    functions = {
        "choose": lambda condition, yes, no: yes if condition else no,
        "max": lambda *values: np.float64(max(values)),
        "known": math.isfinite,
        "median": lambda *values: statistics.median(values),
        "argmax": lambda *values: np.float64(values.index(max(values))),
    }
    start = {}
    exec("\n".join(code[:2]), start)
    body = compile("\n".join(code[2:]), sample["name"], "exec")
    legend, outputs = text.split("\n# Functions")[0].split("\n# Outputs")
    inputs = []
    for first, last in re.findall(r'^# (\w+)(?: to \w+_(\d+))? is "', legend, re.M):
        inputs += [f"{first[:-1]}{i + 1}" for i in range(int(last))] if last else [first]
    count = sample["state"]
    stem = re.search(r"^# (\w+)_1 to .* start at 0", legend, re.M)
    state = [0.0] * count
    for row in np.array(sample["raw"], float):
        known = start | functions | dict(zip(inputs, row, strict=True))
        known |= {f"{stem[1]}_{i + 1}": value for i, value in enumerate(state)}
        with np.errstate(all="ignore"):
            exec(body, known)
        state = [known[f"next_state_{i + 1}"] for i in range(count)]
        show(sample, [known[name] for name in re.findall(r'^# (\w+) is(?: "|$)', outputs, re.M)])


sys.path.insert(0, ".")
for each in json.loads(Path("samples.json").read_text("utf-8")):
    {"python": python, "onnx": onnx, "equation": equation}[sys.argv[1]](each)
