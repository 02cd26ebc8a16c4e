"""Times Natgrad, Devito and Deepwave in turn on the same work, and prints Markdown tables."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from work import CORES, Work

HERE = Path(__file__).parent
PEERS = ("devito", "deepwave")
SOLVES = {"FORWARD": 1, "GRADIENT": 2, "GRAM": 2}
# Additions and multiplications in one update of an interior cell at order 8.
FLOPS_PER_UPDATE = 29


@dataclass
class Timing:
    """Operations per second in each round, with the nominal and the real updates of one operation."""

    rates: list
    megabytes: float
    nominal: float
    real: float

    @property
    def rate(self):
        return median(self.rates)


def ours(folder, work, operation, rounds, jvm_flags=""):
    results = Path(folder, "jmh.json")
    command = [HERE.parent / "run", "jmh", "-p", "device=cpu", "-p", f"work={work}", "-p", f"operation={operation}"]
    command += ["-i", str(rounds), "-foe", "true", "-rf", "json", "-rff", results]
    environment = {**os.environ, "NATGRAD_JAVA_OPTS": jvm_flags}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    (result,) = json.loads(results.read_text())
    primary, counts = result["primaryMetric"], result["secondaryMetrics"]
    nominal, real = (counts[name]["score"] / primary["score"] for name in ("nominalUpdates", "updates"))
    return Timing(primary["rawData"][0], usage.ru_maxrss / 1024, nominal, real)


def start_peer(folder, work, peer, setup, operation):
    processes = CORES if peer == "devito" and len(Work(folder, work).sources) >= CORES else 1
    threads = CORES // processes
    command = [sys.executable, HERE / "worker.py", folder, work, peer, setup, operation]
    return [
        subprocess.Popen(
            [*command, str(rank), str(processes), str(threads)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            env={**os.environ, "OMP_NUM_THREADS": str(threads)},
        )
        for rank in range(processes)
    ]


def theirs(folder, work, peer, setup, operation, rounds):
    workers = start_peer(folder, work, peer, setup, operation)
    reports = [json.loads(worker.stdout.readline()) for worker in workers]
    rates = []
    for _ in range(rounds):
        began = time.perf_counter()
        for worker in workers:
            worker.stdin.write("go\n")
        reports = [json.loads(worker.stdout.readline()) for worker in workers]
        rates.append(1 / (time.perf_counter() - began))
    for worker in workers:
        worker.communicate()
    updates = sum(report["updates"] for report in reports)
    return Timing(rates, sum(report["megabytes"] for report in reports), updates, updates)


def trace_error(folder):
    """Of the last traces written, over the receivers at least 200 m from the source."""
    work = Work(folder, "SINGLE")
    far = abs(work.receivers[:, 0] - work.sources[0, 0]) >= 200
    reference = np.load(Path(os.environ["NATGRAD_DATA"], "reference/marmousi2_shot.npy"))[0, far]
    difference = np.load(Path(folder, "traces.npy"))[far] - reference
    return f"{np.linalg.norm(difference) / np.linalg.norm(reference):.2%}"


def peak_flops():
    """The best float32 matrix product on all cores."""
    matrix = np.ones((4096, 4096), "f4")
    best = 0
    for _ in range(4):
        began = time.perf_counter()
        matrix @ matrix
        best = max(best, 2 * len(matrix) ** 3 / (time.perf_counter() - began))
    return best


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings):
    print()
    row(*headings)
    row(*["---"] * len(headings))


def ratio(us, peers):
    """Against the faster peer: of the medians, then our worst round over its best, and the reverse."""
    peer = max(peers, key=lambda timing: timing.rate)
    return f"{us.rate / peer.rate:.2f} ({min(us.rates) / max(peer.rates):.2f}–{max(us.rates) / min(peer.rates):.2f})"


def accuracy(folder):
    table("Solver", "Set-up", "Trace error")
    row("natgrad", "default", trace_error(folder))
    for peer in PEERS:
        for setup in ("fastest", "accurate"):
            (worker,) = start_peer(folder, "SINGLE", peer, setup, "TRACES")
            if worker.wait():
                sys.exit(f"{peer} failed.")
            row(peer, setup, trace_error(folder))


def throughput(folder, works, operations, names, rounds):
    table("Work", "Operation", "natgrad solves/s", *names, "Ratio", "Peak MB, in that order")
    timings = {}
    for work in works:
        for operation in operations:
            solves = SOLVES[operation]
            us = ours(folder, work, operation, rounds)
            peers = [theirs(folder, work, peer, "fastest", operation, rounds) for peer in names]
            timings[work, operation] = [us, *peers]
            rates = (f"{solves * timing.rate:.3g}" for timing in (us, *peers))
            memory = ", ".join(f"{timing.megabytes:.0f}" for timing in (us, *peers))
            row(work.lower(), operation.lower(), *rates, ratio(us, peers), memory)
    return timings


def headline_details(folder, timings, rounds):
    table("Headline work", "Solves/s", "Ratio")
    for operation, solves in SOLVES.items():
        narrow = ours(folder, "HEADLINE", operation, rounds, "-XX:UseAVX=2")
        peers = timings["HEADLINE", operation][1:]
        row(f"natgrad on AVX2, {operation.lower()}", f"{solves * narrow.rate:.3g}", ratio(narrow, peers))
    us, *peers = timings["HEADLINE", "FORWARD"]
    narrowest = ours(folder, "HEADLINE", "FORWARD", 1, "-XX:MaxVectorSize=16")
    row("natgrad on 128-bit vectors, forward", f"{narrowest.rate:.3g}", ratio(narrowest, peers))
    for peer in PEERS:
        accurate = theirs(folder, "HEADLINE", peer, "accurate", "FORWARD", 1)
        row(f"{peer} in its accurate set-up, forward", f"{accurate.rate:.3g}", ratio(us, [accurate]))


def update_rates(folder, timings, names, rounds):
    us, *peers = timings["HEADLINE", "FORWARD"]
    table("Forward", "Nominal Gpt/s", "Real Gpt/s", "Share of the peak")
    peak = peak_flops()
    filled = ours(folder, "HEADLINE", "FILLED", rounds)
    for name, timing in zip(("natgrad", "natgrad, every cell", *names), (us, filled, *peers), strict=True):
        nominal, real = timing.rate * timing.nominal, timing.rate * timing.real
        row(name, f"{nominal / 1e9:.2f}", f"{real / 1e9:.2f}", f"{real * FLOPS_PER_UPDATE / peak:.0%}")
    print(f"\nThe peak is {peak / 1e9:.0f} GFLOP/s, on {CORES} cores.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", nargs="*", default=["HEADLINE", "SINGLE", "SMALL", "FINE"])
    parser.add_argument("--operations", nargs="*", default=list(SOLVES), choices=SOLVES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS)
    parser.add_argument("--brief", action="store_true", help="leave out trace errors and the other set-ups")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([HERE.parent / "run", "Export", folder], check=True)
        if not arguments.brief:
            accuracy(folder)
        timings = throughput(folder, arguments.works, arguments.operations, arguments.peers, arguments.rounds)
        if "HEADLINE" in arguments.works:
            update_rates(folder, timings, arguments.peers, arguments.rounds)
            if not arguments.brief:
                headline_details(folder, timings, arguments.rounds)


if __name__ == "__main__":
    main()
