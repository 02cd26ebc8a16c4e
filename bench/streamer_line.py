"""Inverts the streamer line, and the same survey with noise-free data and a known wavelet, and compares their errors.

    python bench/streamer_line.py DATA OUTPUT [DEVICE]

DATA is the folder of test data. A step whose results are already in OUTPUT is not run again.
"""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
NATGRAD = os.environ.get("NATGRAD", str(HERE.parent / "natgrad"))
data, output = Path(sys.argv[1]), Path(sys.argv[2])
device = sys.argv[3] if len(sys.argv) > 3 else "cpu"
start, truth = (data / f"models/marmousi2_vp_{name}851x176_20m.f32" for name in ("start_", ""))


def run(command, name, result, settings, *options):
    if not (output / name / result).exists():
        settings = {"model.velocity": start, "survey.data": data / "reference/streamer_line.sgy", **settings}
        overrides = [f"--set={key}={value}" for key, value in settings.items()]
        arguments = [HERE / "streamer_line.toml", "-o", output / name, "--device", device, *overrides, *options]
        subprocess.run([NATGRAD, command, *arguments], check=True)
    return output / name / result


def error(model):
    """Between x = 5 and 13 km, from the sea bed down to 2.5 km."""
    region = np.s_[250:651, 23:126]
    true = np.fromfile(truth, "<f4").reshape(851, 176)[region]
    return np.linalg.norm(model.reshape(851, 176)[region] - true) / np.linalg.norm(true)


before, field = error(np.fromfile(start, "<f4")), error(np.load(run("invert", "field", "model.npy", {})))
print(f"start {before:.4f}\nline {field:.4f}")
# The line's true wavelet is unknown, so a Ricker wavelet in its band stands for it.
wavelet = {"survey.wavelet.ricker": 6}
traces = run("model", "clean-data", "data.sgy", {**wavelet, "model.truth": truth}, "--model=truth")
clean = error(np.load(run("invert", "clean", "model.npy", {**wavelet, "survey.data": traces})))
print(f"clean {clean:.4f}; the line achieves {(before - field) / (before - clean):.0%}")
