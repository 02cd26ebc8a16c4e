"""Runs the contract suite and the GPU benchmark, one process at a time, and prints one Markdown table."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from work import CORES

HERE = Path(__file__).parent
CONTRACT = "natgrad.seismic.engine.TornadoContractTest"
WORKS = {"plane": "2-D", "volume": "3-D"}
TOLERANCE = 5e-4
SMALL_INVERSION = ("survey.sources.x.count=2", "survey.duration=0.8", "inversion.solves=12")


class Benchmark:
    """Stages come in order of importance, and whatever is running at the deadline is stopped."""

    def __init__(self, arguments, folder):
        self.java, self.device, self.small = arguments.java, arguments.device, arguments.small
        self.peer_device = "cpu" if self.small else "cuda"
        self.folder = Path(folder)
        self.began = time.monotonic()
        self.deadline = self.began + arguments.seconds
        self.rows, self.sound = [], True

    def row(self, what, ours="", theirs="", ratio="", sound=True):
        self.sound &= sound
        self.rows.append((what, ours if sound else f"FAILED: {ours}", theirs, ratio))
        print(f"{time.monotonic() - self.began:4.0f} s  {what}", file=sys.stderr, flush=True)

    def output(self, what, *command):
        """What a process printed, even if it failed or ran out of time. Either of those gets a row."""
        left = self.deadline - time.monotonic()
        try:
            if left <= 0:
                raise subprocess.TimeoutExpired(command, 0)
            done = subprocess.run(command, capture_output=True, text=True, timeout=left, cwd=self.folder, check=False)
        except subprocess.TimeoutExpired as late:
            self.row(what, "out of time", sound=False)
            return (late.stdout or b"").decode()
        if done.returncode:
            print(done.stdout[-3000:], done.stderr[-3000:], file=sys.stderr)
            self.row(what, f"exit {done.returncode}", sound=False)
        return done.stdout

    def results(self, what, *command):
        return [json.loads(line) for line in self.output(what, *command).splitlines() if re.fullmatch(r"\{.*\}", line)]

    def ours(self, stage, work):
        arguments = (stage, work, "small" if self.small else "full", self.device, self.folder)
        return self.results(f"{WORKS[work]} {stage}", *self.java, "natgrad.bench.GpuBenchmark", *arguments)

    def theirs(self, what, *arguments):
        return self.results(what, sys.executable, HERE / "gpu_peer.py", self.peer_device, *arguments)

    def devices(self):
        ours = self.ours("device", "plane")
        if not ours or not (ours[0]["gpu"] or self.small):
            sys.exit("TornadoVM finds no GPU. To try the benchmark on a CPU, give --small.")
        self.device = ours[0]["id"]
        theirs = self.theirs("PyTorch's device")
        self.row("Device", ours[0]["name"], theirs[0]["name"] if theirs else "")
        for copy in theirs:
            self.row("Copy bandwidth, read plus written", theirs=f"{copy['bytes_per_second'] / 1e9:.0f} GB/s")

    def contract(self):
        """Each test has a process, since most of its time goes on compiling kernels."""
        junit = (*self.java, f"-Dnatgrad.device={self.device}", "org.junit.platform.console.ConsoleLauncher")
        listed = self.output("Contract suite", *junit, "discover", "--details=verbose", "--select-class", CONTRACT)
        tests = re.findall(r"\[engine:junit-jupiter\]/\[class:[\w.]+\]/\[(?:method|test-template):.*?\)\]", listed)
        with ThreadPoolExecutor(CORES) as pool:
            logs = "".join(
                pool.map(lambda test: self.output(test, *junit, "execute", "--uid", test), sorted(set(tests)))
            )
        found, passed = (sum(map(int, re.findall(rf"(\d+) tests {word}", logs))) for word in ("found", "successful"))
        self.row("Contract suite", f"{passed} of {found} pass", sound=0 < found == passed)

    def kernel(self, work, name, timing):
        rate = timing["updates"] / timing["sweep_seconds"] / 1e9
        self.row(f"{WORKS[work]} kernels, {name}", f"{rate:.3g} Gpt/s", sound=timing["repeats"])

    def speed(self, work):
        ours = self.ours("speed", work)
        theirs = {result["name"]: result for result in self.theirs(f"{WORKS[work]} Deepwave", self.folder, work)}
        for timing in ours:
            seconds, peer = median(timing["seconds"]), ("", "")
            if best := theirs.get(timing["name"]):
                segments = f", {best['segments']} segments" if best["segments"] else ""
                taken = median(best["seconds"])
                peer = (f"{taken:.3g} s (batch {best['batch']}{segments})", f"{taken / seconds:.2f}")
            sweeping = f"{timing['sweep_seconds']:.3g} s in sweeps"
            self.row(f"{WORKS[work]} {timing['name'].lower()}", f"{seconds:.3g} s ({sweeping})", *peer)
        if ours and "FORWARD" in theirs:
            counts = (f"{timing['updates'] / 1e9:.3g} G" for timing in (ours[0], theirs["FORWARD"]))
            self.row(f"{WORKS[work]} updates in a forward solve", *counts)
        for timing in ours:
            self.kernel(work, timing["name"].lower(), timing)
        if ours:
            same = all(timing["repeats"] for timing in ours)
            self.row(f"{WORKS[work]} repeats", "bit-identical" if same else "they differ", sound=same)

    def variants(self, work):
        for timing in self.ours("variants", work):
            self.kernel(work, f"every cell, {timing['name']}", timing)

    def agreement(self, work):
        for result in self.ours("agreement", work):
            error = float(result["error"])
            self.row(f"{WORKS[work]} gradient against the CPU's", f"{error:.1e}", sound=error <= TOLERANCE)

    def inversion(self):
        settings = [word for setting in SMALL_INVERSION if self.small for word in ("--set", setting)]
        command = ("natgrad.cli.Main", "invert", HERE.parent / "marmousi.toml", "--device", self.device, "-o", "run")
        began = time.monotonic()
        self.output("Inversion", *self.java, *command, *settings)
        if (path := self.folder / "run/summary.json").exists():
            summary = json.loads(path.read_text())
            taken = f"{time.monotonic() - began:.1f} s, SSIM {summary['ssim']:.3f}"
            self.row(f"Marmousi, {summary['solves']:.0f} solves, from the JVM's start", taken)

    def run(self):
        self.devices()
        self.contract()
        for work in WORKS:
            self.speed(work)
        self.inversion()
        for work in WORKS:
            self.agreement(work)
        for work in WORKS:
            self.variants(work)
        self.row("This run", f"{time.monotonic() - self.began:.0f} s" + ", on small works" * self.small)
        for cells in (("", "Natgrad", "Deepwave", "Ratio"), ("---",) * 4, *self.rows):
            print("| " + " | ".join(cells) + " |")
        return self.sound


def main():
    parser = argparse.ArgumentParser(prog="gpu", description=__doc__)
    parser.add_argument("--small", action="store_true", help="tiny works, with Deepwave on the CPU")
    parser.add_argument("--device", default="tornado", help="an id, if not the first GPU")
    parser.add_argument("--seconds", type=float, default=470, help="the deadline")
    parser.add_argument("java", nargs="+", help=argparse.SUPPRESS)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if Benchmark(parser.parse_args(), folder).run() else 1)


if __name__ == "__main__":
    main()
