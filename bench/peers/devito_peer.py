"""Devito with a sponge: one process for each core, or OpenMP where there are fewer shots than cores."""

import numpy as np
from devito import (
    Buffer,
    ConditionalDimension,
    Eq,
    Function,
    Grid,
    Inc,
    Operator,
    SparseTimeFunction,
    TimeFunction,
    configuration,
)
from work import ORDER

configuration["log-level"] = "ERROR"

# The sponge's cells, and the time step as a share of the stability limit.
SETUPS = {"fastest": (20, 1.0), "accurate": (240, 0.35)}
# Devito cuts a volume into blocks. This size was the fastest from 8 to 240.
BLOCK = 32


class Peer:
    def __init__(self, work, setup, shots, threads):
        self.work, self.shots, self.threads = work, shots, threads
        width, share = SETUPS[setup]
        self.step, stride, self.steps = work.time_axis(share)
        velocity = np.pad(work.velocity, width, "edge")
        self.cells = velocity.size
        extent = tuple(work.spacing * (n - 1) for n in velocity.shape)
        self.grid = grid = Grid(velocity.shape, extent=extent, origin=(-width * work.spacing,) * velocity.ndim)
        self.c, self.keep, self.change, self.image = (Function(name=n, grid=grid, space_order=1) for n in "ckmg")
        self.c.data[:] = (velocity * self.step) ** 2
        depth = [np.maximum(0, width - np.minimum(np.arange(n), np.arange(n)[::-1])) / width for n in velocity.shape]
        damping = 4 * velocity / (width * work.spacing) * sum(share**2 for share in np.ix_(*depth))
        self.keep.data[:] = np.exp(-damping * self.step)
        self.change.data[:] = 1e-3 * np.random.default_rng(1).standard_normal(velocity.shape)
        self.u = TimeFunction(name="u", grid=grid, space_order=ORDER, time_order=2, save=Buffer(2))
        self.source = SparseTimeFunction(name="src", grid=grid, npoint=1, nt=self.steps)
        self.source.data[:, 0] = work.wavelet(self.step, self.steps) / work.spacing**velocity.ndim
        self.traces = SparseTimeFunction(
            name="rec", grid=grid, npoint=len(work.receivers), nt=self.steps, coordinates=work.receivers
        )
        self.stored_time = ConditionalDimension("stored", parent=grid.time_dim, factor=stride)
        self.stored_steps = self.steps // stride

    def store(self):
        return TimeFunction(name="q", grid=self.grid, space_order=0, save=self.stored_steps, time_dim=self.stored_time)

    def operator(self, target, older, extra):
        u = self.u
        step = Eq(target, self.keep * (2 * u - self.keep * older + self.c * u.laplace))
        language = "openmp" if self.threads > 1 else "C"
        operator = Operator([step, *extra], subs=self.grid.spacing_map, language=language)
        threads = {"nthreads": self.threads, "nthreads_nonaffine": self.threads} if self.threads > 1 else {}
        blocks = {name: BLOCK for name in (p.name for p in operator.parameters) if name.endswith("_blk0_size")}

        def run(shot, **stores):
            u.data_with_halo[:] = 0
            self.source.coordinates.data[0] = self.work.sources[shot]
            operator(time_m=0, time_M=self.steps - 1, **threads, **blocks, **stores)

        return run

    def prepare(self, operation):
        """Returns a function that does the operation on this process's shots."""
        u = self.u
        fire = [self.source.inject(u.forward, expr=self.source * self.c), self.traces.interpolate(u)]
        if operation == "FORWARD":
            forward = self.operator(u.forward, u.backward, fire)
            return lambda: [forward(shot) for shot in self.shots]
        # Storing the field itself is cheapest. Its second derivative in time can be taken on the traces instead.
        q = self.store()
        forward = self.operator(u.forward, u.backward, [*fire, Eq(q, u)])
        migrate = [self.traces.inject(u.backward, expr=self.traces * self.c), Inc(self.image, u * q)]
        adjoint = self.operator(u.backward, u.forward, migrate)
        if operation == "GRADIENT":
            return lambda: [(forward(shot), adjoint(shot)) for shot in self.shots]
        scatter = Eq(u.forward, u.forward + self.change * q, implicit_dims=self.stored_time)
        born = self.operator(u.forward, u.backward, [scatter, self.traces.interpolate(u)])
        stores = {shot: self.store() for shot in self.shots}
        for shot, kept in stores.items():
            forward(shot, q=kept)
        return lambda: [(born(shot, q=kept), adjoint(shot, q=kept)) for shot, kept in stores.items()]

    def first_gather(self):
        self.prepare("FORWARD")()
        return self.work.resample(np.array(self.traces.data).T, self.step)
