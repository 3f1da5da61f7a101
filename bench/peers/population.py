"""The work of PopulationRuns.java as a compiled JAX scan: NEURONS NETS STEPS.

For each of several ways to write the step, it prints the seconds, the mean square of the last
outputs and the way's name. Each runs on one device and on one for each core, and the faster counts.
"""

import os
import statistics
import sys
import time

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
os.environ["XLA_FLAGS"] = f"--xla_force_host_platform_device_count={CORES}"

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
import numpy as np  # noqa: E402

# Whether the nets lie along the last axis, and the product of outputs and synapses [from][to].
WAYS = {
    "vmap": (False, jax.vmap(jnp.matmul)),
    "broadcast": (False, lambda y, w: (y[:, :, None] * w).sum(1)),
    "nets-last": (True, lambda y, w: (y[:, None] * w).sum(0)),
    "nets-last-unrolled": (True, lambda y, w: sum(y[i] * w[i] for i in range(len(w)))),
}


def draw(neurons, nets):
    key = np.arange(nets * (neurons + 3) * neurons, dtype=np.int64) % 1_000_003
    rows = (key * key * 7919 % 1_000_003 / 500_001 - 1).reshape(nets, neurons + 3, neurons)
    drive = rows[:, 0] + 0.5 * rows[:, 1]
    return drive, rows[:, 2:-1] / np.sqrt(neurons), 1 / (1 + np.exp(-rows[:, -1]))


def simulation(product, steps):
    def run(drive, synapses, leak):
        def step(s, _):
            return s + leak * (drive + product(jnp.tanh(s), synapses) - s), None

        return jnp.tanh(jax.lax.scan(step, jnp.zeros_like(drive), length=steps)[0])

    return run


def measure(arrays, nets_last, run, devices):
    parts = [
        [
            jax.device_put(np.moveaxis(a, 0, -1).copy() if nets_last else a, device)
            for a in (np.array_split(whole.astype(np.float32), len(devices))[i] for whole in arrays)
        ]
        for i, device in enumerate(devices)
    ]
    compiled = jax.jit(run)
    seconds = []
    for _ in range(4):  # The first compiles.
        began = time.perf_counter()
        outputs = jax.block_until_ready([compiled(*part) for part in parts])
        seconds.append(time.perf_counter() - began)
    squares = np.concatenate([np.ravel(output) for output in outputs]) ** 2
    return statistics.median(seconds[1:]), squares.mean(dtype=np.float64)


def main():
    neurons, nets, steps = map(int, sys.argv[1:])
    arrays = draw(neurons, nets)
    for name, (nets_last, product) in WAYS.items():
        seconds, mean_square = min(
            measure(arrays, nets_last, simulation(product, steps), devices)
            for devices in (jax.devices()[:1], jax.devices())
        )
        print(f"{seconds:.6f} {mean_square:.6f} {name}")


if __name__ == "__main__":
    main()
