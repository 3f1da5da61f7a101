"""Times one peer on one workload, and prints the seconds. bench/compare calls this.

Usage: peers.py PEER WORKLOAD-AS-JSON. Start-up and compilation are left out, and the peer may use
every core.
"""

import importlib
import json
import sys

# Which workloads each peer, in with_PEER.py, can run.
TAKES = {
    "jax": lambda work: work.descends,
    "pytorch": lambda work: work.trainer != "lm",
    "sklearn": lambda work: work.descends and not work.cell and work.batch > 1,
    "openblas": lambda work: work.trainer == "lm",
    "onnxruntime": lambda work: work.trainer == "none" and not work.cell,
    "fann": lambda work: (
        work.trainer in ("gd", "none") and not work.cell and (work.batch == 1 or work.full_batch)
    ),
}

if __name__ == "__main__":
    from workload import Workload, warm_median

    peer, work = sys.argv[1], Workload(**json.loads(sys.argv[2]))
    if TAKES[peer](work):
        job = importlib.import_module(f"with_{peer}").prepare(work, *work.data())
        print(warm_median(job))
