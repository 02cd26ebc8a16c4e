"""Inverts a job as Deepwave's users do, with SciPy's L-BFGS-B, and prints SSIM against solves and seconds.

It takes the folder that natgrad.bench.Export wrote, and a starting model for its SMALL work.
"""

import sys
import time

import deepwave
import numpy as np
import torch
from deepwave_peer import Peer
from scipy.optimize import minimize
from skimage.metrics import structural_similarity
from work import CORES, Work

BOUNDS = (1500.0, 5500.0)
FIXED_ROWS = 4
SOLVES = 400
TARGET = 0.72


def main(folder, start_file):
    work = Work(folder, "SMALL")
    peer = Peer(work, "fastest", range(len(work.sources)), CORES)
    peer.options["max_vel"] = BOUNDS[1]
    start = torch.tensor(np.load(start_file))
    truth = work.velocity[:, FIXED_ROWS:]
    began = time.perf_counter()
    observed = peer.run(deepwave.scalar, peer.velocity, peer.sources)
    solves = 0

    def misfit(kilometres_per_second):
        nonlocal solves
        free = torch.tensor(kilometres_per_second.reshape(truth.shape), dtype=torch.float32, requires_grad=True)
        velocity = torch.cat([start[:, :FIXED_ROWS], 1000 * free], dim=1)
        loss = (peer.run(deepwave.scalar, velocity, peer.sources) - observed).square().sum() / observed.square().sum()
        (1e6 * loss).backward()
        solves += 2
        return 1e6 * loss.item(), free.grad.double().numpy().ravel()

    def report(point):
        ssim = structural_similarity(1000 * point.reshape(truth.shape), truth.astype(float), data_range=np.ptp(truth))
        print(f"{solves} solves, {time.perf_counter() - began:.1f} s, SSIM {ssim:.4f}", flush=True)
        if ssim >= TARGET or solves >= SOLVES:
            raise StopIteration

    first = start[:, FIXED_ROWS:].double().numpy().ravel() / 1000
    bounds = [(BOUNDS[0] / 1000, BOUNDS[1] / 1000)] * first.size
    minimize(misfit, first, jac=True, method="L-BFGS-B", bounds=bounds, callback=report, options={"ftol": 0, "gtol": 0})


if __name__ == "__main__":
    main(*sys.argv[1:])
