"""Times Natgrad and segyio on a 2 GB SEG-Y file in the page cache.

    ./build -Dquick -DskipTests package
    python bench/segy_read.py ibm|ieee [stream] [single] [whole] [geometry]

Each side's best pass counts, and segyio tries each task with and without mmap and at several block sizes. Natgrad's
first pass, which pays for class loading and compilation, is shown too. JAVA_HOME must name a JDK 25.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import segyio
from segyio import su

SHOTS, CHANNELS, SAMPLES, RUNS = 490, 500, 2001, 4
ROOT = Path(__file__).resolve().parent.parent


def make(path, code):
    """Has segyio write one shot of noise, then repeats it along the line."""
    spec = segyio.spec()
    spec.format, spec.samples, spec.tracecount = code, np.arange(SAMPLES) * 2.0, CHANNELS
    noise = np.random.default_rng(1).standard_normal((CHANNELS, SAMPLES), dtype="f4")
    with segyio.create(path, spec) as file:
        for i in range(CHANNELS):
            file.header[i] = {su.gx: 25 * i, su.gelev: -10, su.sdepth: 5, su.ns: SAMPLES, su.dt: 2000}
            file.trace[i] = noise[i]
    shot = np.fromfile(path, ">i4", offset=3600).reshape(CHANNELS, -1)
    with open(path, "ab") as file:
        for number in range(1, SHOTS):
            shot[:, (su.fldr - 1) // 4], shot[:, (su.sx - 1) // 4] = number, 50 * number
            shot.tofile(file)
        os.fsync(file)


def blocks(size):
    return lambda f: sum(f.trace.raw[i : i + size][:, -1].sum(dtype="f8") for i in range(0, f.tracecount, size))


def geometry(file):
    fields = su.fldr, su.sx, su.sy, su.gx, su.gy, su.scalco, su.gelev, su.selev, su.sdepth, su.scalel, su.trid
    columns = [file.attributes(field)[:] for field in fields]
    return len(np.unique(columns[0]))


PEER = {
    "stream": [blocks(20), blocks(100), blocks(1000)],
    "single": [lambda f: sum(float(trace[-1]) for trace in f.trace)],
    "whole": [blocks(SHOTS * CHANNELS)],
    "geometry": [geometry],
}


def peer(path, read, mapped):
    start = time.perf_counter()
    with segyio.open(path, ignore_geometry=True) as file:
        assert not mapped or file.mmap()
        check = read(file)
    return time.perf_counter() - start, check


def ours(path, task):
    java = Path(os.environ["JAVA_HOME"], "bin", "java")
    command = [java, "-Xmx6g" if task == "whole" else "-Xmx64m", "-XX:+UseParallelGC"]
    command += ["-XX:+UseTransparentHugePages"]  # NumPy asks for them too
    command += [
        "-cp",
        f"{ROOT}/bench/target/classes:{ROOT}/bench/target/lib/*",
        "natgrad.bench.SegyRead",
        task,
        path,
        str(RUNS),
    ]
    return [tuple(map(float, line.split())) for line in subprocess.check_output(command).splitlines()]


with tempfile.TemporaryDirectory() as folder:
    path = f"{folder}/line.sgy"
    make(path, {"ibm": 1, "ieee": 5}[sys.argv[1]])
    print(f"{os.path.getsize(path):,} bytes of {sys.argv[1]}, best of {RUNS}")
    for task in sys.argv[2:] or PEER:
        theirs = min(peer(path, read, mapped) for read in PEER[task] for mapped in (False, True) for _ in range(RUNS))
        passes = ours(path, task)
        mine = min(passes)
        assert math.isclose(mine[1], theirs[1], rel_tol=1e-9), (mine, theirs)
        print(f"{task:9} Natgrad {mine[0]:.2f} s (first {passes[0][0]:.2f} s)   segyio {theirs[0]:.2f} s", flush=True)
