"""scikit-learn's MLPClassifier, with its penalty, momentum and early stop off."""

import warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from workload import RATES

ACTIVATIONS = {"logsig": "logistic", "tansig": "tanh", "relu": "relu"}


def prepare(work, inputs, targets):
    warnings.simplefilter("ignore", ConvergenceWarning)
    settings = {
        "hidden_layer_sizes": work.sizes[1:-1],
        "activation": ACTIVATIONS[work.activation],
        "solver": "adam" if work.trainer == "adam" else "sgd",
        "learning_rate_init": RATES[work.trainer],
        "batch_size": work.batch,
        "shuffle": not work.full_batch,
        "max_iter": work.epochs,
        "n_iter_no_change": work.epochs,
        "alpha": 0,
        "momentum": 0,
    }
    return lambda: MLPClassifier(**settings).fit(inputs, targets)
