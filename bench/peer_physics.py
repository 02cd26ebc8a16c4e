"""Compares Natgrad's traces with Devito's under a free surface and with variable density.

    python bench/peer_physics.py [DEVICE]

Devito solves the same equation with its own staggered stencils, on a grid twice as fine that is too wide for any wave to
return from its edges. Its free surface is a mirrored model with a negative image source. Nothing is rescaled.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import devito
import numpy as np

NATGRAD = os.environ.get("NATGRAD", str(Path(__file__).resolve().parents[1] / "natgrad"))
WIDTH, DEPTH, SPACING, MARGIN = 2000, 800, 10, 1300
SOURCE, RECEIVER_DEPTH, RECEIVERS = (505, 5), 15, np.arange(705, 1906, 50)
PEAK, DELAY, DURATION, INTERVAL, STEP = 10, 0.15, 1.2, 0.004, 0.0005


def earth(x, z):
    """Velocity and density: water over a dipping sea bed and a folded layer, each about one cell sharp."""
    x, z = np.clip(x, 0, WIDTH), np.clip(z, 0, DEPTH)
    bed = (1 + np.tanh((z - 150 - 0.05 * x) / SPACING)) / 2
    layer = (1 + np.tanh((z - 500 - 60 * np.sin(x / 300)) / SPACING)) / 2
    return 1500 + 300 * bed + 700 * layer, 1000 + 900 * bed + 500 * layer


def ours(free_surface, variable, device):
    velocity, density = earth(*np.mgrid[0 : WIDTH + 1 : SPACING, 0 : DEPTH + 1 : SPACING])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.save(folder / "v.npy", velocity)
        np.save(folder / "rho.npy", density)
        (folder / "job.toml").write_text(f"""
            grid = {{ axes = ["x", "z"], spacing = {SPACING}, free_surface = {str(free_surface).lower()} }}
            model = {{ velocity = "v.npy" {', density = "rho.npy"' if variable else ""} }}
            [survey]
            sources = {{ x = {SOURCE[0]}, z = {SOURCE[1]} }}
            receivers = {{ x = {RECEIVERS.tolist()}, z = {RECEIVER_DEPTH} }}
            wavelet = {{ ricker = {PEAK}, delay = {DELAY} }}
            duration = {DURATION}
            interval = {INTERVAL}
            """)
        command = [NATGRAD, "model", folder / "job.toml", "-o", folder / "out", "--device", device]
        subprocess.run(command, check=True, capture_output=True)
        return np.load(folder / "out/data.npy")[0]


def peer(free_surface, variable):
    h = SPACING / 2
    top = -(DEPTH + MARGIN) if free_surface else -MARGIN
    x, z = np.mgrid[-MARGIN : WIDTH + MARGIN + 1 : h, top : DEPTH + MARGIN + 1 : h]
    grid = devito.Grid(shape=x.shape, origin=(x.min(), z.min()), extent=(np.ptp(x), np.ptp(z)))

    def sampled(name, value, dx=0, dz=0):
        function = devito.Function(name=name, grid=grid, space_order=8)
        velocity, density = earth(x + dx, np.abs(z + dz) if free_surface else z + dz)
        function.data[:] = value(velocity, density if variable else 1)
        return function

    modulus = sampled("k", lambda v, rho: rho * v**2)
    buoyancies = sampled("bx", lambda v, rho: 1 / rho, dx=h / 2), sampled("bz", lambda v, rho: 1 / rho, dz=h / 2)
    p = devito.TimeFunction(name="p", grid=grid, time_order=2, space_order=8)
    equations, divergence = [], 0
    for axis, buoyancy in zip(grid.dimensions, buoyancies):
        flux = devito.Function(name="f" + axis.name, grid=grid, space_order=8)
        equations.append(devito.Eq(flux, buoyancy * p.diff(axis, x0=axis + axis.spacing / 2)))
        divergence += flux.diff(axis, x0=axis - axis.spacing / 2)
    equations.append(devito.Eq(p.forward, 2 * p - p.backward + STEP**2 * modulus * divergence))

    steps = round(DURATION / STEP) + 1
    points = [SOURCE, (SOURCE[0], -SOURCE[1])][: 1 + free_surface]
    source = devito.SparseTimeFunction(name="s", grid=grid, npoint=len(points), nt=steps, coordinates=np.array(points))
    phase = (np.pi * PEAK * (STEP * np.arange(steps) - DELAY)) ** 2
    source.data[:] = np.outer((1 - 2 * phase) * np.exp(-phase), [1, -1][: len(points)])
    places = np.array([(at, RECEIVER_DEPTH) for at in RECEIVERS])
    record = devito.SparseTimeFunction(name="r", grid=grid, npoint=len(places), nt=steps, coordinates=places)
    equations += source.inject(p.forward, source * float(STEP * earth(*SOURCE)[0] / h) ** 2) + record.interpolate(p)
    devito.Operator(equations).apply(time_m=0, time_M=steps - 1)
    return np.array(record.data[:: round(INTERVAL / STEP)].T)


def difference(traces, reference):
    return f"{np.linalg.norm(traces - reference) / np.linalg.norm(reference):.2%}"


devito.configuration["log-level"] = "ERROR"
for label, *case in ("free surface", True, False), ("density", False, True), ("both", True, True):
    print(f"{label:<14}", difference(ours(*case, sys.argv[1] if len(sys.argv) > 1 else "cpu"), peer(*case)), flush=True)
