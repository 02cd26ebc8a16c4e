package natgrad.kernels.tornado;

import java.util.Arrays;
import java.util.List;
import natgrad.kernels.GridShot;
import natgrad.kernels.Probes;
import natgrad.kernels.Reach;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Sends a batch's geometry to the device. */
final class BatchLoader {
    private final Shape shape;
    private final Graphs.Graph graph;
    private final IntArray spans;
    private final IntArray probeIndex;
    private final FloatArray probeWeights;
    private final DeviceMatrix toPoints;
    private final DeviceMatrix fromPoints;

    BatchLoader(Graphs graphs, Resident resident, Shape shape) {
        this.shape = shape;
        this.graph = graphs.graph();
        this.spans = graph.upload(resident.spans);
        this.probeIndex = graph.upload(resident.probeIndex);
        this.probeWeights = graph.upload(resident.probeWeights);
        this.toPoints = resident.toPoints.uploadedBy(graph);
        this.fromPoints = resident.fromPoints.uploadedBy(graph);
    }

    void load(List<GridShot> batch) {
        int[] linesBefore = new int[shape.steps / shape.stride];
        for (int i = 0; i < batch.size(); i++) {
            GridShot shot = batch.get(i);
            Segments.put(after(linesBefore, shot.reach()), spans, (long) i * shape.spans);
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
        }
        graph.run();
    }

    /** In each window of a store, a shot's lines come after those of the shots before it. Adds its own to them. */
    private static int[] after(int[] linesBefore, Reach reach) {
        int[] spans = reach.spans().clone();
        int perWindow = spans.length / linesBefore.length;
        for (int window = 0; window < linesBefore.length; window++) {
            for (int span = window * perWindow; span < (window + 1) * perWindow; span += Reach.SPAN) {
                spans[span + 2] += linesBefore[window];
            }
            linesBefore[window] += (int) (reach.linesBefore(window + 1) - reach.linesBefore(window));
        }
        return spans;
    }

    private void index(Probes probes, int shot, int spread) {
        int at = shape.index(shot, spread);
        int[] tops = new int[probes.count()];
        for (int row = 0; row < shape.rows(); row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                tops[probe] = shot * shape.field
                        + shape.at(row / shape.middle.size, row % shape.middle.size, probes.top()[probe]);
            }
        }
        probeIndex.set(at + WaveKernel.TAPS, probes.taps());
        Segments.put(probes.rowStart(), probeIndex, at + WaveKernel.ROW_START);
        Segments.put(tops, probeIndex, at + shape.tops());
    }
}
