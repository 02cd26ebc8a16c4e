"""One process of a peer. It prepares an operation, then does it once for each line on its standard input."""

import copy
import importlib
import json
import resource
import sys

import numpy as np
from work import Work

WARM_UP_SECONDS = 0.2


def main(folder, name, peer_name, setup, operation, rank, processes, threads):
    work = Work(folder, name)
    shots = range(int(rank), len(work.sources), int(processes))
    peer_type = importlib.import_module(f"{peer_name}_peer").Peer
    peer = peer_type(work, setup, shots, int(threads))
    if operation == "TRACES":
        np.save(f"{folder}/traces.npy", peer.first_gather())
        return
    # Compiles and warms up on a short record of one shot for each thread.
    brief = copy.copy(work)
    brief.duration = min(work.duration, WARM_UP_SECONDS)
    peer_type(brief, setup, shots[: int(threads)], int(threads)).prepare(operation)()
    task = peer.prepare(operation)
    while True:
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(json.dumps({"megabytes": megabytes, "updates": len(shots) * peer.cells * peer.steps}), flush=True)
        if not sys.stdin.readline():
            return
        task()


if __name__ == "__main__":
    main(*sys.argv[1:])
