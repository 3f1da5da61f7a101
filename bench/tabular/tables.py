"""The tables on which accuracy is compared. Each is a data frame whose last column is the target."""

import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import arff, loadmat
from sklearn import datasets
from sklearn.model_selection import KFold, StratifiedKFold

FOLDS = 10


def public(path):
    return Path(os.environ["BACKPROP_DATA"], path)


def ending_with(frame, target, classes=False, drop=()):
    frame = frame.dropna(subset=[target]).drop(columns=list(drop)).reset_index(drop=True)
    values = frame.pop(target)
    frame.columns = [name if isinstance(name, str) else f"x{name}" for name in frame.columns]
    return frame.assign(y="is " + values.astype(str) if classes else values.astype(float))


def of_arrays(inputs, target, classes=False):
    return ending_with(pd.DataFrame(inputs).assign(y=target), "y", classes)


def published(name):
    rows = np.loadtxt(public(name) / "data.txt")
    lines = (public(name) / "test_indices.txt").read_text().splitlines()
    frame = of_arrays(rows[:, :-1], rows[:, -1])
    frame.attrs["tests"] = [[int(row) for row in line.split()] for line in lines]
    return frame


def fann(name, classes):
    """The training file, then the test file, which is the one split. Of numbers, the first output."""
    parts = []
    for part in "train", "test":
        count, inputs, _, *values = public(f"fann/{name}.{part}").read_text().split()
        parts.append(np.array(values, dtype=float).reshape(int(count), -1))
    rows, outputs = np.split(np.vstack(parts), [int(inputs)], axis=1)
    target = outputs.argmax(1) if classes and outputs.shape[1] > 1 else outputs[:, 0]
    frame = of_arrays(rows, target, classes)
    frame.attrs["tests"] = [list(range(len(parts[0]), len(rows)))]
    return frame


def splice():
    frame = pd.read_csv(public("splice/splice.data"), header=None, skipinitialspace=True)
    return ending_with(frame.rename(columns={2: "dna"}), 0, True, drop=[1])


def air_quality():
    frame = pd.read_csv(public("air-quality/AirQualityUCI.csv"), sep=";", decimal=",")
    sensors = [name for name in frame if name.startswith("PT08")] + ["T", "RH", "AH"]
    return ending_with(frame[[*sensors, "CO(GT)"]].replace(-200, np.nan), "CO(GT)")


def auto_mpg():
    frame = pd.read_csv(public("auto-mpg/auto-mpg.data"), sep=r"\s+", header=None, na_values="?")
    return ending_with(frame, 0, drop=[8])


def titanic():
    inputs = ["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked"]
    frame = pd.read_csv(public("titanic/titanic3.csv"))
    return ending_with(frame[[*inputs, "survived"]], "survived", True)


def credit():
    rows, _ = arff.loadarff(io.StringIO(public("credit-g/credit.g.arff").read_text()))
    frame = pd.DataFrame(rows).map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)
    return ending_with(frame, "class", True)


def heart():
    rows, labels = datasets.load_svmlight_file(str(public("heart-scale/heart_scale")))
    return of_arrays(rows.toarray(), labels, True)


def carsmall():
    cars = loadmat(public("carsmall/carsmall.mat"), squeeze_me=True)
    names = "Acceleration Cylinders Displacement Horsepower Model_Year Weight MPG".split()
    return ending_with(pd.DataFrame({name: cars[name] for name in names}), "MPG")


def from_r(package, name, target, classes=False, drop=()):
    def load():
        code = f"data({name}, package='{package}'); write.csv({name}, row.names=FALSE)"
        text = subprocess.run(["Rscript", "-e", code], capture_output=True, check=True).stdout
        return ending_with(pd.read_csv(io.BytesIO(text)), target, classes, drop)

    return load


def bundled(load, classes):
    return lambda: of_arrays(*load(return_X_y=True), classes)


def generated(rows, columns, function, noise):
    """A function of uniform inputs, with noise that is this share of its deviation."""

    def load():
        random = np.random.default_rng(rows + columns)
        inputs = random.random((rows, columns))
        values = function(*inputs.T)
        return of_arrays(inputs, values + noise * values.std() * random.standard_normal(rows))

    return load


def friedman(a, b, c, d, e, *_):
    return 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e


def tariff(a, b, c, d, *_):
    return np.floor(4 * a) * (b > 0.3) + 2 * (c > 0.8) - (d < 0.5) * (a > 0.6)


def borehole(a, b, c, d, e, f, g, h):
    radius, drop = 0.05 + 0.1 * a, 990 + 120 * d - 700 - 120 * f
    upper, log = 63070 + 52530 * c, np.log((100 + 49900 * b) / radius)
    well = 2 * (1120 + 560 * g) * upper / (log * radius**2 * (9855 + 2190 * h))
    return 2 * np.pi * upper * drop / (log * (1 + well + upper / (63.1 + 52.9 * e)))


PUBLISHED = "concrete", "energy", "yacht", "kin8nm", "power-plant"

# The recipes were chosen with these tables in view.
PUBLIC = {name: lambda name=name: published(name) for name in PUBLISHED} | {
    "splice": splice,
    "wine": lambda: ending_with(
        pd.read_csv(public("wine-quality/winequality-red.csv"), sep=";"), "quality"
    ),
    "air-quality": air_quality,
    "auto-mpg": auto_mpg,
    "penguins": lambda: ending_with(pd.read_csv(public("penguins/penguins.csv")), "body_mass_g"),
    "titanic": titanic,
    "credit-g": credit,
    "heart": heart,
    "carsmall": carsmall,
    "two-spiral": lambda: fann("two-spiral", True),
    "mushroom": lambda: fann("mushroom", True),
    "thyroid": lambda: fann("thyroid", True),
    "gene": lambda: fann("gene", True),
    "building": lambda: fann("building", False),
    "robot": lambda: fann("robot", False),
}
TUNING = {
    "boston": from_r("mlbench", "BostonHousing", "medv"),
    "sonar": from_r("mlbench", "Sonar", "Class", True),
    "vehicle": from_r("mlbench", "Vehicle", "Class", True),
    "glass": from_r("mlbench", "Glass", "Type", True),
    "spam": from_r("kernlab", "spam", "type", True),
    "churn": from_r("modeldata", "mlc_churn", "churn", True),
    "ames": from_r("modeldata", "ames", "Sale_Price"),
    "digits": bundled(datasets.load_digits, True),
    "letters": from_r("mlbench", "LetterRecognition", "lettr", True),
    "friedman-wide": generated(1000, 50, friedman, 0.2),
    "tariff": generated(2000, 8, tariff, 0.1),
}

# These were run only once the recipes were fixed.
UNSEEN = {
    "diabetes": bundled(datasets.load_diabetes, False),
    "breast-cancer": bundled(datasets.load_breast_cancer, True),
    "ionosphere": from_r("mlbench", "Ionosphere", "Class", True),
    "pima": from_r("mlbench", "PimaIndiansDiabetes2", "diabetes", True),
    "satellite": from_r("mlbench", "Satellite", "classes", True),
    "soybean": from_r("mlbench", "Soybean", "Class", True),
    "vowel": from_r("mlbench", "Vowel", "Class", True),
    "ozone": from_r("mlbench", "Ozone", "V4"),
    "servo": from_r("mlbench", "Servo", "Class"),
    "musk": from_r("kernlab", "musk", "Class", True),
    "meats": from_r("modeldata", "meats", "fat", drop=["water", "protein"]),
    "sacramento": from_r("modeldata", "Sacramento", "price"),
    "attrition": from_r("modeldata", "attrition", "Attrition", True),
    "cells": from_r("modeldata", "cells", "class", True, drop=["case"]),
    "hpc": from_r("modeldata", "hpc_data", "class", True),
    "credit-scoring": from_r("modeldata", "credit_data", "Status", True),
    "car-prices": from_r("modeldata", "car_prices", "Price"),
    "biomass": from_r("modeldata", "biomass", "HHV", drop=["sample", "dataset"]),
    "borehole": generated(400, 8, borehole, 0),
    "growth": generated(3000, 6, lambda a, b, c, *_: np.exp(3 * a * b + 2 * c), 0.1),
}
GROUPS = {"public": PUBLIC, "tuning": TUNING, "unseen": UNSEEN}


def tests(frame):
    """The test rows of each split: the published ones, or else ten folds."""
    if "tests" in frame.attrs:
        return frame.attrs["tests"]
    folds = KFold if frame.y.dtype == float else StratifiedKFold
    return [rows for _, rows in folds(FOLDS, shuffle=True, random_state=0).split(frame, frame.y)]
