"""PyTorch's side of bench/gpu: a device's copy bandwidth, or Deepwave on a work. It prints JSON lines."""

import json
import sys
import time

import torch
from deepwave_peer import Peer
from work import CORES, Work

ROUNDS = 3
LONG_SECONDS = 5
# The fewest that fit are the fastest, since each is recomputed.
SEGMENTS = (None, 2, 4, 8, 16, 32)


def report(**result):
    print(json.dumps(result), flush=True)


def seconds(device, task):
    began = time.perf_counter()
    task()
    if device != "cpu":
        torch.cuda.synchronize()
    return time.perf_counter() - began


def bandwidth(device):
    """Bytes read and written, in arrays far larger than any cache."""
    source = torch.ones(1 << 28, device=device)
    target = torch.empty_like(source)
    best = min(seconds(device, lambda: target.copy_(source)) for _ in range(10))
    name = "the CPU" if device == "cpu" else torch.cuda.get_device_name()
    report(name=name, bytes_per_second=2 * source.nbytes / best)


def attempt(device, work, operation, batch, segments):
    """The times of one set-up after a run to warm it up, and a sweep's updates. None if it does not fit."""
    try:
        peer = Peer(work, "fastest", range(len(work.sources)), CORES, device, batch, segments)
        task = peer.prepare(operation)
        rounds = 1 if seconds(device, task) > LONG_SECONDS else ROUNDS
        return [seconds(device, task) for _ in range(rounds)], len(work.sources) * peer.cells * peer.steps
    except torch.OutOfMemoryError:
        return None


def fastest(device, work, operation):
    """Of batches down to an eighth of the shots, since a smaller one may stay in the cache, and any smaller that fit."""
    shots = len(work.sources)
    for segments in SEGMENTS:
        timings = {}
        for batch in (shots >> halvings for halvings in range(shots.bit_length())):
            if timings and batch < shots // 8:
                break
            if timing := attempt(device, work, operation, batch, segments):
                timings[batch] = timing
            torch.cuda.empty_cache()
        if timings:
            batch = min(timings, key=lambda tried: min(timings[tried][0]))
            taken, updates = timings[batch]
            return report(name=operation, seconds=taken, updates=updates, batch=batch, segments=segments)
    sys.exit(f"{operation} does not fit.")


def main(device, folder=None, name=None):
    if name is None:
        return bandwidth(device)
    work = Work(folder, name)
    for operation in ("FORWARD", "GRADIENT", "GRAM"):
        fastest(device, work, operation)


if __name__ == "__main__":
    main(*sys.argv[1:])
