"""A work as natgrad.bench.Export wrote it, and what both peers derive from it."""

import json
import os
from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline

CORES = len(os.sched_getaffinity(0))
ORDER = 8
# 99% of the stability limit of Taylor's order-8 stencil in 1-D: the margin that Natgrad keeps too.
COURANT = 0.99 * 0.7843
# The background is stored at this multiple of the wavelet's peak frequency, as rarely as Natgrad stores it.
STORAGE_RATE = 7.7


class Work:
    def __init__(self, folder, name):
        self.velocity = np.load(Path(folder, f"{name}.npy"))
        self.courant = COURANT / self.velocity.ndim**0.5
        self.described = json.loads(Path(folder, f"{name}.json").read_text())
        self.spacing = self.described["spacing"]
        self.sources = np.array(self.described["sources"])
        self.receivers = np.array(self.described["receivers"])
        self.frequency = self.described["peak_frequency"]
        self.duration = self.described["duration"]

    def time_axis(self, share_of_limit, overrun=0.0):
        """The step, the stride of storage and the number of steps."""
        step = share_of_limit * self.courant * self.spacing / float(self.velocity.max())
        stride = int(1 / (STORAGE_RATE * self.frequency * step))
        return step, stride, stride * (int((self.duration + overrun) / step) // stride + 1)

    def wavelet(self, step, steps):
        samples = np.array(self.described["wavelet"])
        at = np.arange(steps) * step / self.described["wavelet_interval"]
        return (np.sinc(at[:, None] - np.arange(len(samples))) @ samples).astype("f4")

    def resample(self, traces, step):
        """From [receiver, step] to the survey's samples. The peers are not timed for this."""
        spline = CubicSpline(np.arange(traces.shape[1]) * step, traces, axis=1)
        return spline(np.linspace(0, self.duration, self.described["samples"]))
