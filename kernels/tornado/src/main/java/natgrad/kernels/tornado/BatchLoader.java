package natgrad.kernels.tornado;

import java.util.Arrays;
import java.util.List;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.GridShot;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.WorkerPool;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Sends a batch's geometry to the device. */
final class BatchLoader {
    private final Shape shape;
    private final Graphs.Graph ints;
    private final Graphs.Graph floats;
    private final IntArray spans;
    private final IntArray probeIndex;
    private final FloatArray probeWeights;
    private final DeviceMatrix toPoints;
    private final DeviceMatrix fromPoints;

    BatchLoader(Graphs graphs, Resident resident, Shape shape) {
        this.shape = shape;
        this.ints = graphs.graph();
        this.floats = graphs.graph();
        this.spans = ints.upload(resident.spans);
        this.probeIndex = ints.upload(resident.probeIndex);
        this.probeWeights = floats.upload(resident.probeWeights);
        this.toPoints = resident.toPoints.uploadedBy(ints, floats);
        this.fromPoints = resident.fromPoints.uploadedBy(ints, floats);
    }

    void load(List<GridShot> batch) {
        int[][] linesBefore = new int[batch.size()][shape.steps / shape.stride];
        for (int shot = 1; shot < batch.size(); shot++) {
            ActiveRegion reach = batch.get(shot - 1).reach();
            int[] earlier = linesBefore[shot - 1];
            Arrays.setAll(
                    linesBefore[shot],
                    window -> earlier[window] + (int) (reach.linesBefore(window + 1) - reach.linesBefore(window)));
        }
        WorkerPool.forEach(batch.size(), i -> {
            GridShot shot = batch.get(i);
            Segments.put(after(linesBefore[i], shot.reach()), spans, (long) i * shape.spans);
            index(shot.sources(), i, Shape.SOURCES);
            index(shot.receivers(), i, Shape.RECEIVERS);
            float[] strengths = shot.sources().weights().clone();
            for (int tap = 0; tap < strengths.length; tap++) {
                strengths[tap] *= shot.strengths()[tap / shot.sources().taps()];
            }
            Segments.put(strengths, probeWeights, shape.weights(i, Shape.SOURCES));
            Segments.put(shot.receivers().weights(), probeWeights, shape.weights(i, Shape.RECEIVERS));
            Segments.put(Arrays.copyOf(shot.signal(), shape.steps), probeWeights, shape.signal(i));
            toPoints.set(i, shot.receivers().toPoints());
            fromPoints.set(i, shot.receivers().fromPoints());
        });
        ints.run();
        floats.run();
    }

    /** In each window of a store, a shot's lines come after those of the shots before it. */
    private static int[] after(int[] linesBefore, ActiveRegion reach) {
        int[] spans = reach.spans().clone();
        int perWindow = spans.length / linesBefore.length;
        for (int window = 0; window < linesBefore.length; window++) {
            for (int span = window * perWindow; span < (window + 1) * perWindow; span += ActiveRegion.SPAN) {
                spans[span + 2] += linesBefore[window];
            }
        }
        return spans;
    }

    private void index(InterpolationWeights probes, int shot, int spread) {
        int at = shape.index(shot, spread);
        int[] tops = new int[probes.count()];
        for (int row = 0; row < shape.rows(); row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                tops[probe] = shape.at(shot, row / shape.middleSize, row % shape.middleSize, probes.top()[probe]);
            }
        }
        probeIndex.set(at + ProbeKernel.TAPS, probes.taps());
        Segments.put(probes.rowStart(), probeIndex, at + ProbeKernel.ROW_START);
        Segments.put(tops, probeIndex, at + shape.tops());
    }
}
