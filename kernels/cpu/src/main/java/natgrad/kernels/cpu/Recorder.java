package natgrad.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;
import static natgrad.kernels.cpu.Simd.LANES;
import static natgrad.kernels.cpu.Simd.LINE;
import static natgrad.kernels.cpu.Simd.ORDER;
import static natgrad.kernels.cpu.Simd.SPECIES;
import static natgrad.kernels.cpu.Simd.VECTOR;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import natgrad.kernels.Capacity;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import natgrad.kernels.SparseRows;
import natgrad.kernels.WorkerPool;

/** What the receivers' probes hold at each step, and the linear map between those records and a gather. */
final class Recorder {
    /** Probes resampled together. */
    private static final int PANEL = 4 * LANES;

    /** Samples that one core takes at a time. */
    private static final int BLOCK = 64;

    final MemorySegment records;
    private final MemorySegment sampled;
    private final SparseRows resampler;
    private final SparseRows unsampler;
    private final int samples;
    private final long pitch;

    Recorder(CpuPropagator owner) {
        this.resampler = owner.scheme.resampler();
        this.unsampler = owner.unsampler;
        this.samples = resampler.rows();
        this.pitch = pitch(owner.capacity.points());
        this.records = owner.arena.allocate(owner.scheme.steps() * pitch, LINE);
        this.sampled = owner.arena.allocate(samples * pitch, LINE);
    }

    static long bytes(Scheme scheme, Capacity.Points points) {
        return pitch(points) * (scheme.steps() + scheme.samples()) + CELL * points.receivers() * scheme.samples();
    }

    private static long pitch(Capacity.Points points) {
        return (Math.ceilDiv(Math.ceilDiv(points.probes(), PANEL) * (long) PANEL, Scheme.COLUMN) | 1) * LINE;
    }

    long offset(int step) {
        return step * pitch;
    }

    float[] toGather(InterpolationWeights receivers) {
        float[] gather = new float[receivers.points() * samples];
        inBlocks(samples, (from, to) -> {
            resample(resampler, from, to, receivers.count(), records, sampled);
            for (int receiver = 0; receiver < receivers.points(); receiver++) {
                collect(receivers.toPoints(), receiver, from, to, gather);
            }
        });
        return gather;
    }

    void fromGather(InterpolationWeights receivers, float[] gather) {
        inBlocks(samples, (from, to) -> {
            float[] sum = new float[to - from];
            for (int probe = 0; probe < receivers.count(); probe++) {
                spread(receivers.fromPoints(), probe, from, sum, gather);
            }
        });
        inBlocks(unsampler.rows(), (from, to) -> resample(unsampler, from, to, receivers.count(), sampled, records));
    }

    private interface Block {
        void run(int from, int to);
    }

    private static void inBlocks(int count, Block block) {
        WorkerPool.forEach(Math.ceilDiv(count, BLOCK), i -> block.run(i * BLOCK, Math.min(count, (i + 1) * BLOCK)));
    }

    private void collect(SparseRows toPoints, int receiver, int from, int to, float[] gather) {
        int trace = receiver * samples;
        for (int entry = toPoints.start()[receiver]; entry < toPoints.start()[receiver + 1]; entry++) {
            float weight = toPoints.value()[entry];
            long at = from * pitch + toPoints.index()[entry] * CELL;
            for (int sample = from; sample < to; sample++, at += pitch) {
                gather[trace + sample] += weight * sampled.get(FLOAT, at);
            }
        }
    }

    private void spread(SparseRows fromPoints, int probe, int from, float[] sum, float[] gather) {
        Arrays.fill(sum, 0);
        for (int entry = fromPoints.start()[probe]; entry < fromPoints.start()[probe + 1]; entry++) {
            float weight = fromPoints.value()[entry];
            int first = fromPoints.index()[entry] * samples + from;
            for (int i = 0; i < sum.length; i++) {
                sum[i] += weight * gather[first + i];
            }
        }
        long at = from * pitch + probe * CELL;
        for (int i = 0; i < sum.length; i++, at += pitch) {
            sampled.set(FLOAT, at, sum[i]);
        }
    }

    private void resample(SparseRows matrix, int from, int to, int probes, MemorySegment in, MemorySegment out) {
        for (int panel = 0; panel < probes; panel += PANEL) {
            for (int row = from; row < to; row++) {
                combine(matrix, row, panel * CELL, in, out);
            }
        }
    }

    private void combine(SparseRows matrix, int row, long panel, MemorySegment in, MemorySegment out) {
        FloatVector a = FloatVector.zero(SPECIES);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        int[] index = matrix.index();
        float[] value = matrix.value();
        for (int entry = matrix.start()[row], end = matrix.start()[row + 1]; entry < end; entry++) {
            FloatVector weight = broadcast(SPECIES, value[entry]);
            long at = index[entry] * pitch + panel;
            a = fromMemorySegment(SPECIES, in, at, ORDER).fma(weight, a);
            b = fromMemorySegment(SPECIES, in, at + VECTOR, ORDER).fma(weight, b);
            c = fromMemorySegment(SPECIES, in, at + 2 * VECTOR, ORDER).fma(weight, c);
            d = fromMemorySegment(SPECIES, in, at + 3 * VECTOR, ORDER).fma(weight, d);
        }
        long at = row * pitch + panel;
        a.intoMemorySegment(out, at, ORDER);
        b.intoMemorySegment(out, at + VECTOR, ORDER);
        c.intoMemorySegment(out, at + 2 * VECTOR, ORDER);
        d.intoMemorySegment(out, at + 3 * VECTOR, ORDER);
    }
}
