"""JAX with Optax. All epochs are one compiled loop, so no Python runs between steps."""

import jax
import jax.numpy as jnp
import numpy as np
import optax
from workload import RATES, start_layers

ACTIVATIONS = {"logsig": jax.nn.sigmoid, "tansig": jnp.tanh, "relu": jax.nn.relu}


def classifier(work):
    def loss(layers, values, labels):
        for depth, (matrix, bias) in enumerate(layers):
            values = (ACTIVATIONS[work.activation](values) if depth else values) @ matrix + bias
        return jnp.mean(optax.softmax_cross_entropy_with_integer_labels(values, labels))

    return start_layers(work.sizes), loss


def recurrent(work):
    width, units, outputs = work.sizes
    sums = 4 * units if work.cell == "lstm" else units
    start = {
        "entry": start_layers([width, sums])[0],
        "loop": start_layers([units, sums])[0][0],
        "exit": start_layers([units, outputs])[0],
    }

    def loss(weights, inputs, targets):
        def elman(output, driven):
            output = jnp.tanh(driven + output @ weights["loop"])
            return output, output

        def lstm(state, driven):
            output, memory = state
            write, keep, news, show = jnp.split(driven + output @ weights["loop"], 4, axis=1)
            memory = jax.nn.sigmoid(keep) * memory + jax.nn.sigmoid(write) * jnp.tanh(news)
            output = jax.nn.sigmoid(show) * jnp.tanh(memory)
            return (output, memory), output

        # The inputs' products for all steps at once, time first.
        driven = jnp.swapaxes(inputs, 0, 1) @ weights["entry"][0] + weights["entry"][1]
        zero = jnp.zeros((inputs.shape[0], units))
        step, state = (lstm, (zero, zero)) if work.cell == "lstm" else (elman, zero)
        _, history = jax.lax.scan(step, state, driven)
        predicted = history @ weights["exit"][0] + weights["exit"][1]
        return jnp.mean(jnp.square(predicted - jnp.swapaxes(targets, 0, 1)))

    return start, loss


def prepare(work, inputs, targets):
    start, loss = recurrent(work) if work.cell else classifier(work)
    rule = {"gd": optax.sgd, "adam": optax.adam}[work.trainer](RATES[work.trainer])

    # Compiled shapes are fixed, so JAX is spared an epoch's last, short batch.
    batch = min(work.batch, work.rows)
    whole = work.rows - work.rows % batch
    rng = np.random.default_rng(3)
    batches = np.stack([rng.permutation(work.rows)[:whole] for _ in range(work.epochs)])

    @jax.jit
    def fit(weights, inputs, targets, batches):
        def descend(state, picked):
            weights, moments = state
            cases = (inputs, targets) if work.full_batch else (inputs[picked], targets[picked])
            change, moments = rule.update(jax.grad(loss)(weights, *cases), moments)
            return (optax.apply_updates(weights, change), moments), None

        (weights, _), _ = jax.lax.scan(descend, (weights, rule.init(weights)), batches)
        return weights

    on_device = jax.device_put((start, inputs, targets, batches.reshape(-1, batch)))
    return lambda: jax.block_until_ready(fit(*on_device))
