"""Makes two surveys with Deepwave, as jobs that give no hints. No constant of the inversion was chosen on them.

    python bench/peer_surveys.py OUTPUT
    bench/run Robustness 3 OUTPUT/land.toml OUTPUT/nodes.toml

Both are simulated on a grid twice as fine as the job's, with a density that is not Gardner's.

- land: an anticline with a gas lens. Every shot has its own wavelet, the receivers have gains, three are wired in
  reverse, and there is noise.
- nodes: receivers on a sloping sea bed over a salt dome, with shear waves. The wavelet is unknown, and the recorder clips.
"""

import sys
from pathlib import Path

import deepwave
import numpy as np
import torch
from scipy.ndimage import gaussian_filter

FINE, WIDTH, DEPTH = 12.5, 5000, 1500
STEP, INTERVAL, DURATION = 0.001, 0.008, 3.2
X, Z = np.mgrid[0 : WIDTH + 1 : FINE, 0 : DEPTH + 1 : FINE]
TIME = np.arange(round(DURATION / STEP) + 1) * STEP
RANDOM = np.random.default_rng(2027)


def layers(depth: np.ndarray, top: float, gradient: float) -> np.ndarray:
    """Layers 90 m thick, whose velocities scatter by 6% around a trend."""
    index = np.clip(depth // 90, 0, 29).astype(int)
    return (top + gradient * 90 * index) * (1 + 0.06 * RANDOM.standard_normal(30)[index])


def pulse(frequency: float, delay: float, phase: float) -> np.ndarray:
    """The integral of a wavelet, since Deepwave's sources are rates."""
    time = TIME - delay
    return np.exp(-((2.2 * frequency * time) ** 2)) * np.sin(2 * np.pi * frequency * time + phase)


def cells(x: np.ndarray, z: np.ndarray) -> torch.Tensor:
    return torch.tensor(np.rint(np.stack(np.broadcast_arrays(x, z), -1) / FINE)).long()


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.tensor(array, dtype=torch.float32)


def save(folder: Path, name: str, truth: np.ndarray, start: np.ndarray, data: np.ndarray, rest: str) -> None:
    np.save(folder / f"{name}_truth.npy", gaussian_filter(truth**-2, 0.7, mode="nearest")[::2, ::2] ** -0.5)
    np.save(folder / f"{name}_start.npy", start[::2, ::2])
    np.save(folder / f"{name}_data.npy", data.astype(np.float32))
    (folder / f"{name}.toml").write_text(f"""
        grid = {{ axes = ["x", "z"], spacing = {2 * FINE} }}
        model.velocity = "{name}_start.npy"
        model.truth = "{name}_truth.npy"
        survey.data = "{name}_data.npy"
        survey.duration = {DURATION}
        survey.interval = {INTERVAL}
        {rest}
        """)


def land(folder: Path) -> None:
    truth = layers(Z + 220 * np.exp(-(((X - 2600) / 900) ** 2)) * Z / DEPTH, 1900, 1.1)
    truth *= np.where(((X - 2600) / 500) ** 2 + ((Z - 650) / 90) ** 2 < 1, 0.8, 1)
    density = 1500 + 0.25 * truth
    sources, receivers = np.arange(150, WIDTH, 300), np.arange(0, WIDTH + 1, 50)
    wavelets = [
        RANDOM.uniform(0.5, 1.5) * pulse(RANDOM.uniform(4, 5.5), RANDOM.uniform(0.3, 0.34), RANDOM.uniform(-0.6, 0.6))
        for _ in sources
    ]
    data = deepwave.acoustic(
        tensor(truth),
        tensor(density),
        FINE,
        STEP,
        source_amplitudes_volume_rate=tensor(np.array(wavelets))[:, None],
        source_locations_volume_rate=cells(sources, 25)[:, None],
        receiver_locations_p=cells(receivers, 25).expand(len(sources), -1, -1),
        pml_freq=4,
    ).receiver_amplitudes_p.numpy()[..., :: round(INTERVAL / STEP)]
    gains = RANDOM.uniform(0.7, 1.3, len(receivers))
    gains[RANDOM.choice(len(receivers), 3, replace=False)] *= -1
    data = data * gains[:, None] + 0.03 * np.median(data.std(-1)) * RANDOM.standard_normal(data.shape)
    geometry = f"""survey.sources = {{ x = {sources.tolist()}, z = 25 }}
        survey.receivers = {{ x = {receivers.tolist()}, z = 25 }}"""
    save(folder, "land", truth, 1 / gaussian_filter(1 / truth, 20, mode="nearest"), data, geometry)


def nodes(folder: Path) -> None:
    bed = 25 * np.rint((200 + 0.03 * X) / 25)
    rock = layers(Z - bed + 0.05 * X * (Z - bed) / DEPTH, 1650, 1.0)
    rock = np.where(Z > 850 + ((X - 2200) / 38) ** 2, 4000, np.maximum(rock, 1550))
    truth = np.where(Z < bed, 1500, rock)
    shear = np.where(Z < bed, 0, np.maximum(400, 0.86 * (truth - 1360)).clip(max=truth / 1.8))
    density = np.where(Z < bed, 1030, np.where(truth == 4000, 2150, 1450 + 0.27 * truth))
    sources, receivers = np.arange(200, WIDTH, 250), np.arange(100, WIDTH, 100)
    depths = bed[np.rint(receivers / FINE).astype(int), 0] - 25
    wavelet = pulse(5, 0.25, 0.5) - 0.3 * pulse(4, 0.45, 0)
    data = deepwave.elastic(
        tensor(density * (truth**2 - 2 * shear**2)),
        tensor(density * shear**2),
        tensor(1 / density),
        FINE,
        STEP,
        source_amplitudes_pressure_rate=tensor(wavelet).expand(len(sources), 1, -1),
        source_locations_pressure_rate=cells(sources, 25)[:, None],
        receiver_locations_p=cells(receivers, depths).expand(len(sources), -1, -1),
        pml_freq=4,
    ).receiver_amplitudes_p.numpy()[..., :: round(INTERVAL / STEP)]
    limit = 0.6 * np.abs(data).max()
    start = np.where(Z < bed, 1500, 1 / gaussian_filter(1 / rock, 16, mode="nearest"))
    np.savetxt(folder / "bed.csv", np.c_[X[::2, 0], bed[::2, 0]], "%g", ",", header="x,z", comments="")
    geometry = f"""model.water_bottom = "bed.csv"
        survey.sources = {{ x = {sources.tolist()}, z = 25 }}
        survey.receivers = {{ x = {receivers.tolist()}, z = {depths.tolist()} }}"""
    save(folder, "nodes", truth, start, data.clip(-limit, limit), geometry)


if __name__ == "__main__":
    output = Path(sys.argv[1])
    output.mkdir(parents=True, exist_ok=True)
    land(output)
    nodes(output)
