package natgrad.kernels.tornado;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import natgrad.kernels.GridShot;
import natgrad.kernels.SpectralFilter;
import natgrad.kernels.WorkerPool;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** The graphs that make, filter, measure and move traces. */
final class TraceGraphs {
    final Graphs.Graph fromRecords;
    final Graphs.Graph toRecords;

    private final Sizes sizes;
    private final Graphs.Graph filter;
    private final Graphs.Graph keepAsGates;
    private final Graphs.Graph gate;
    private final Graphs.Graph measure;
    private final Graphs.Graph upload;
    private final Graphs.Graph download;
    private final FloatArray gains;
    private final FloatArray energies;
    private final FloatArray sent;
    private final FloatArray fetched;
    private boolean gated;

    TraceGraphs(Graphs graphs, Resident arrays, Sizes sizes) {
        this.sizes = sizes;
        int probes = sizes.probes();
        int receivers = sizes.receivers();
        int samples = sizes.scheme().samples();
        var records = new DeviceMatrix.View(arrays.records, sizes.records(), probes, 1);
        var bySample = new DeviceMatrix.View(arrays.sampled, sizes.sampled(), probes, 1);
        var byProbe = new DeviceMatrix.View(arrays.sampled, sizes.sampled(), 1, probes);
        var traces = new DeviceMatrix.View(arrays.traces, sizes.traces(), samples, 1);

        fromRecords = graphs.graph();
        arrays.resampler.multiply(graphs, fromRecords, probes, records, bySample);
        arrays.toPoints.multiply(graphs, fromRecords, samples, byProbe, traces);
        toRecords = graphs.graph();
        arrays.fromPoints.multiply(graphs, toRecords, samples, traces, byProbe);
        arrays.unsampler.multiply(graphs, toRecords, probes, bySample, records);

        filter = graphs.graph();
        gains = filter.sending(new FloatArray(3 * sizes.fftSize()));
        filter.add(createPackage(
                filter.overEachShot((long) sizes.pairs() * graphs.group),
                FilterKernel::filterTraces,
                graphs.context,
                graphs.control,
                arrays.traces,
                arrays.spectra,
                gains,
                arrays.twiddles,
                arrays.opposites,
                filter.sizes(receivers, samples, Integer.numberOfTrailingZeros(sizes.fftSize()), graphs.group)));

        keepAsGates = graphs.graph();
        keepAsGates.copy(arrays.traces, arrays.gates);
        gate = graphs.graph();
        int length = arrays.traces.getSize();
        gate.add(createPackage(
                gate.over(length),
                ArrayKernels::weigh,
                graphs.context,
                graphs.control,
                arrays.gates,
                arrays.traces,
                gate.sizes(length)));

        measure = graphs.graph();
        energies = measure.result(sizes.batched(receivers));
        measure.add(createPackage(
                measure.overEachShot(receivers),
                ArrayKernels::traceEnergies,
                graphs.context,
                graphs.control,
                arrays.traces,
                energies,
                measure.sizes(receivers, samples)));
        measure.fetch(energies);

        upload = graphs.graph();
        sent = upload.upload(arrays.traces);
        download = graphs.graph();
        fetched = download.result(arrays.traces.getSize());
        download.copy(arrays.traces, fetched);
        download.fetch(fetched);
    }

    /** Sends each sample's weight, which is what the gates make of a gather of ones, by way of the traces. */
    void loadGates(List<GridShot> batch) {
        gated = batch.stream().anyMatch(shot -> shot.gates() != null);
        if (gated) {
            setGathers(
                    WorkerPool.map(batch.size(), index -> {
                        GridShot shot = batch.get(index);
                        float[] ones = new float[samples(shot)];
                        Arrays.fill(ones, 1);
                        UnaryOperator<float[]> gates = shot.gates();
                        return gates == null ? ones : gates.apply(ones);
                    }),
                    1);
            keepAsGates.run();
        }
    }

    private int samples(GridShot shot) {
        return shot.receivers().points() * sizes.scheme().samples();
    }

    void gate() {
        if (gated) {
            gate.run();
        }
    }

    void filter(SpectralFilter spectralFilter) {
        Segments.put(FilterKernel.gains(spectralFilter.full()), gains, 0);
        filter.run();
    }

    double energy(int shots) {
        measure.run();
        return IntStream.range(0, shots * sizes.receivers())
                .mapToDouble(energies::get)
                .sum();
    }

    List<float[]> gathers(List<GridShot> batch, double scale) {
        download.run();
        return WorkerPool.map(
                batch.size(), shot -> Segments.get(fetched, shot * sizes.traces(), samples(batch.get(shot)), scale));
    }

    void setGathers(List<float[]> gathers, double scale) {
        WorkerPool.forEach(gathers.size(), shot -> {
            long length = gathers.get(shot).length;
            Segments.put(gathers.get(shot), sent, shot * sizes.traces(), scale);
            sent.getSegment()
                    .asSlice((shot * sizes.traces() + length) * Float.BYTES, (sizes.traces() - length) * Float.BYTES)
                    .fill((byte) 0);
        });
        upload.run();
    }
}
