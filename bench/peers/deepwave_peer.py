"""Deepwave's compiled backend, which shares the shots among its threads, or runs a batch of them on a GPU."""

import math
import warnings

import deepwave
import torch
from deepwave import time_dispersion
from work import COURANT, ORDER

warnings.simplefilter("ignore")

# The PML's cells, and whether time dispersion is corrected. Both run at the stability limit.
SETUPS = {"fastest": (10, False), "accurate": (10, True)}
# Seconds past the record in which the traces fade, so that the correction does not wrap their end onto their start.
FADE = 0.15


class Peer:
    def __init__(self, work, setup, shots, threads, device="cpu", batch=None, segments=None):
        """A batch has one shot for each thread unless given. With segments, each is recomputed from a checkpoint."""
        torch.set_num_threads(threads)
        self.work, self.batch, self.segments = work, batch or threads, segments
        width, self.corrected = SETUPS[setup]
        self.step, stride, self.steps = work.time_axis(1.0, overrun=FADE * self.corrected)
        self.velocity = torch.tensor(work.velocity, device=device)
        self.cells = math.prod(size + 2 * width for size in work.velocity.shape)
        self.wavelet = torch.tensor(work.wavelet(self.step, self.steps) / -(work.spacing**work.velocity.ndim))
        if self.corrected:
            self.wavelet = time_dispersion.correct_source(self.wavelet, self.step)
        self.wavelet = self.wavelet.to(device)
        self.sources = self.cells_of(work.sources[list(shots)])[:, None].to(device)
        self.receivers = self.cells_of(work.receivers).to(device)
        self.options = {
            "grid_spacing": work.spacing,
            "dt": self.step,
            "accuracy": ORDER,
            "pml_width": width,
            "pml_freq": work.frequency,
            "max_vel": float(work.velocity.max()),
            "courant_number": 1.005 * COURANT,
            "model_gradient_sampling_interval": stride,
            "check_output_finite": False,
        }

    def cells_of(self, positions):
        cells = torch.tensor(positions / self.work.spacing)
        return cells.long() if torch.equal(cells, cells.round()) else cells.float()

    def run(self, propagator, velocity, sources, **more):
        traces = propagator(
            velocity,
            source_amplitudes=self.wavelet.repeat(len(sources), 1, 1),
            source_locations=sources,
            receiver_locations=self.receivers.repeat(len(sources), 1, 1),
            checkpoint_segments=self.segments if velocity.requires_grad else None,
            **self.options,
            **more,
        )[-1]
        if not self.corrected:
            return traces
        fade = (torch.arange(self.steps, device=traces.device).flip(0) * self.step / (0.7 * FADE)).clamp(max=1)
        return time_dispersion.correct_receivers(traces * fade, self.step)

    def prepare(self, operation):
        """Returns a function that does the operation on all shots, a batch at a time."""
        batches = self.sources.split(self.batch)
        if operation == "FORWARD":
            return lambda: [self.run(deepwave.scalar, self.velocity, batch) for batch in batches]
        velocity = self.velocity.clone().requires_grad_()

        def gradient():
            for batch in batches:
                traces = self.run(deepwave.scalar, velocity, batch)
                traces.backward(traces.detach())

        if operation == "GRADIENT":
            return gradient
        # The kept graphs hold the backgrounds for the adjoint. Born modelling has no way to reuse them.
        kept = [self.run(deepwave.scalar, velocity, batch) for batch in batches]
        change = torch.randn_like(self.velocity)

        def gram():
            for batch, traces in zip(batches, kept, strict=True):
                traces.backward(self.run(deepwave.scalar_born, self.velocity, batch, dv=change), retain_graph=True)

        return gram

    def first_gather(self):
        return self.work.resample(self.prepare("FORWARD")()[0][0].numpy(), self.step)
