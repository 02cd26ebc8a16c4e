package natgrad.kernels.tornado;

import java.util.Arrays;
import java.util.List;
import natgrad.kernels.GridShot;
import natgrad.kernels.Probes;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Sends a batch's geometry to the device. */
final class BatchLoader {
    private final Sizes sizes;
    private final Graphs.Graph graph;
    private final IntArray spans;
    private final IntArray probeIndex;
    private final FloatArray probeWeights;
    private final DeviceMatrix toPoints;
    private final DeviceMatrix fromPoints;

    BatchLoader(Graphs graphs, Resident resident, Sizes sizes) {
        this.sizes = sizes;
        this.graph = graphs.graph();
        this.spans = graph.upload(resident.spans);
        this.probeIndex = graph.upload(resident.probeIndex);
        this.probeWeights = graph.upload(resident.probeWeights);
        this.toPoints = resident.toPoints.uploadedBy(graph);
        this.fromPoints = resident.fromPoints.uploadedBy(graph);
    }

    void load(List<GridShot> batch) {
        int weights = sizes.capacity().probes() * Probes.WIDTH;
        for (int i = 0; i < batch.size(); i++) {
            GridShot shot = batch.get(i);
            Segments.put(shot.reach().spans(), spans, i * sizes.spans());
            index(shot.sources(), i * sizes.probeIndex());
            index(shot.receivers(), i * sizes.probeIndex() + sizes.probeIndex() / 2);
            float[] strengths = shot.sources().weights().clone();
            for (int tap = 0; tap < strengths.length; tap++) {
                strengths[tap] *= shot.strengths()[tap / shot.sources().taps()];
            }
            long at = i * sizes.probeWeights();
            Segments.put(strengths, probeWeights, at);
            Segments.put(shot.receivers().weights(), probeWeights, at + weights);
            Segments.put(Arrays.copyOf(shot.signal(), sizes.scheme().steps()), probeWeights, at + 2L * weights);
            toPoints.set(i, shot.receivers().toPoints());
            fromPoints.set(i, shot.receivers().fromPoints());
        }
        graph.run();
    }

    private void index(Probes probes, long at) {
        var tops = Arrays.stream(probes.top()).summaryStatistics();
        probeIndex.set((int) at + WaveKernel.TAPS, probes.taps());
        probeIndex.set((int) at + WaveKernel.SHALLOWEST, tops.getMin());
        probeIndex.set((int) at + WaveKernel.DEEPEST, tops.getMax() + probes.taps() - 1);
        Segments.put(probes.rowStart(), probeIndex, at + WaveKernel.ROW_START);
        Segments.put(probes.top(), probeIndex, at + WaveKernel.ROW_START + probes.rowStart().length);
    }
}
