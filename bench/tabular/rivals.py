"""scikit-learn's boosted trees and scaled MLP, with their default settings."""

import numpy as np
import pandas as pd
from sklearn import ensemble, neural_network
from sklearn.compose import TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def error(model, inputs, target, test):
    """The share of wrong classes, or the RMSE."""
    held = np.isin(np.arange(len(target)), test)
    predicted = model.fit(inputs[~held], target[~held]).predict(inputs[held])
    if target.dtype == float:
        return float(np.sqrt(np.mean((predicted - target[held]) ** 2)))
    return float(np.mean(predicted != target[held]))


def inputs_of(frame):
    """The inputs, with a column for each position of a DNA sequence, and text as categories."""
    inputs = frame.drop(columns="y")
    if "dna" in inputs:
        inputs = pd.DataFrame(inputs.dna.map(list).tolist()).add_prefix("base")
    return inputs.astype({name: "category" for name in inputs.select_dtypes(exclude="number")})


def trees(frame, test):
    numeric = frame.y.dtype == float
    kind = ensemble.HistGradientBoostingRegressor
    model = (kind if numeric else ensemble.HistGradientBoostingClassifier)(random_state=0)
    return error(model, inputs_of(frame), frame.y, test)


def mlp(frame, test):
    """Inputs and target are standardised, and it gets 500 epochs, as 200 often stop it early."""
    numeric = frame.y.dtype == float
    kind = neural_network.MLPRegressor if numeric else neural_network.MLPClassifier
    model = make_pipeline(
        SimpleImputer(add_indicator=True), StandardScaler(), kind(max_iter=500, random_state=0)
    )
    if numeric:
        model = TransformedTargetRegressor(model, transformer=StandardScaler())
    return error(model, pd.get_dummies(inputs_of(frame), dtype=float), frame.y, test)
