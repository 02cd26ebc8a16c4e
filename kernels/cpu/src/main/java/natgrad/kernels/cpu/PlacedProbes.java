package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;

import java.lang.foreign.MemorySegment;
import natgrad.kernels.InterpolationWeights;

/** Probes with their addresses in a lane's fields: injection and recording, for a range of rows. */
final class PlacedProbes {
    private final Fields fields;
    private final MemorySegment memory;
    private final int[] rowStart;
    private final int taps;
    private final float[] weights;
    private final float[] weightsTimesMedium;
    private final long[] offsets;

    PlacedProbes(InterpolationWeights probes, Fields fields, float[] medium) {
        this.fields = fields;
        this.memory = fields.memory;
        this.rowStart = probes.rowStart();
        this.taps = probes.taps();
        this.weights = probes.weights();
        this.weightsTimesMedium = new float[weights.length];
        this.offsets = new long[probes.count()];
        int depth = fields.scheme.depth();
        for (int row = 0; row < rowStart.length - 1; row++) {
            for (int probe = rowStart[row]; probe < rowStart[row + 1]; probe++) {
                int top = probes.top()[probe];
                offsets[probe] = fields.offset(0, row / fields.rows, row % fields.rows, top);
                for (int tap = 0; tap < taps; tap++) {
                    weightsTimesMedium[probe * taps + tap] =
                            weights[probe * taps + tap] * medium[row * depth + top + tap];
                }
            }
        }
    }

    void fire(int plane, int from, int to, float[] strengths, float signal) {
        long base = plane * fields.plane;
        for (int probe = rowStart[from]; probe < rowStart[to]; probe++) {
            add(base, probe, strengths[probe] * signal);
        }
    }

    void inject(int plane, int from, int to, MemorySegment records, long record) {
        long base = plane * fields.plane;
        for (int probe = rowStart[from]; probe < rowStart[to]; probe++) {
            add(base, probe, records.get(FLOAT, record + probe * CELL));
        }
    }

    private void add(long base, int probe, float amplitude) {
        long at = base + offsets[probe];
        if (taps == 1) {
            memory.set(FLOAT, at, memory.get(FLOAT, at) + amplitude * weightsTimesMedium[probe]);
            return;
        }
        for (int tap = 0; tap < InterpolationWeights.WIDTH; tap++, at += CELL) {
            memory.set(
                    FLOAT,
                    at,
                    memory.get(FLOAT, at) + amplitude * weightsTimesMedium[probe * InterpolationWeights.WIDTH + tap]);
        }
    }

    void record(int plane, int from, int to, MemorySegment records, long record) {
        long base = plane * fields.plane;
        for (int probe = rowStart[from]; probe < rowStart[to]; probe++) {
            records.set(FLOAT, record + probe * CELL, read(base, probe));
        }
    }

    private float read(long base, int probe) {
        long at = base + offsets[probe];
        if (taps == 1) {
            return memory.get(FLOAT, at) * weights[probe];
        }
        float sum = 0;
        for (int tap = 0; tap < InterpolationWeights.WIDTH; tap++) {
            sum += memory.get(FLOAT, at + tap * CELL) * weights[probe * InterpolationWeights.WIDTH + tap];
        }
        return sum;
    }
}
