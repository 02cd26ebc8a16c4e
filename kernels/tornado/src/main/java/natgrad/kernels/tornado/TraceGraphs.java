package natgrad.kernels.tornado;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.kernels.Cores;
import natgrad.kernels.GridShot;
import natgrad.kernels.SpectralFilter;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** The graphs that make, filter, measure and move traces. */
final class TraceGraphs {
    final Graphs.Graph fromRecords;
    final Graphs.Graph toRecords;

    private final Sizes sizes;
    private final Graphs.Graph filter;
    private final Graphs.Graph measure;
    private final Graphs.Graph upload;
    private final Graphs.Graph download;
    private final FloatArray gains;
    private final FloatArray energies;
    private final FloatArray sent;
    private final FloatArray fetched;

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
        filter.tasks.task(
                filter.overEachShot((long) sizes.pairs() * graphs.group),
                FilterKernel::filterTraces,
                graphs.context,
                graphs.control,
                arrays.traces,
                arrays.spectra,
                gains,
                arrays.twiddles,
                arrays.opposites,
                receivers,
                samples,
                Integer.numberOfTrailingZeros(sizes.fftSize()),
                graphs.group);

        measure = graphs.graph();
        energies = new FloatArray(sizes.batched(receivers));
        measure.tasks.task(
                measure.overEachShot(receivers),
                ArrayKernels::traceEnergies,
                graphs.context,
                graphs.control,
                arrays.traces,
                energies,
                receivers,
                samples);
        measure.fetch(energies);

        upload = graphs.graph();
        sent = upload.upload(arrays.traces);
        download = graphs.graph();
        fetched = new FloatArray(arrays.traces.getSize());
        download.tasks.task(
                download.over(fetched.getSize()),
                ArrayKernels::copyFloats,
                graphs.context,
                graphs.control,
                arrays.traces,
                fetched,
                fetched.getSize());
        download.fetch(fetched);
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

    List<float[]> gathers(List<GridShot> batch) {
        download.run();
        return Cores.map(
                batch.size(),
                shot -> Segments.get(
                        fetched,
                        shot * sizes.traces(),
                        batch.get(shot).receivers().points() * sizes.scheme().samples()));
    }

    void setGathers(List<float[]> gathers) {
        Cores.forEach(gathers.size(), shot -> {
            long length = gathers.get(shot).length;
            Segments.put(gathers.get(shot), sent, shot * sizes.traces());
            sent.getSegment()
                    .asSlice((shot * sizes.traces() + length) * Float.BYTES, (sizes.traces() - length) * Float.BYTES)
                    .fill((byte) 0);
        });
        upload.run();
    }
}
