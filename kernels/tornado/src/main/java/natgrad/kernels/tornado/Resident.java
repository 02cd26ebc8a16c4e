package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/** The arrays that stay on the device for a whole job, laid out as the kernels read them. */
final class Resident {
    /** Each shot's field at even steps, and then at odd ones. */
    final FloatArray levels;

    /** What tells a launch at even steps, and one at odd steps, its part: see {@link WaveKernel}. */
    final List<IntArray> launchWords;

    final FloatArray layers;
    final FloatArray medium;
    final FloatArray scatterer;
    final FloatArray profiles;
    final IntArray spans;
    final IntArray probeIndex;
    final FloatArray probeWeights;
    final FloatArray records;
    final FloatArray sampled;
    final FloatArray traces;

    /** A weight for each sample of the traces. */
    final FloatArray gates;

    final FloatArray image;
    final FloatArray spectra;
    final FloatArray twiddles;
    final IntArray opposites;
    final DeviceMatrix resampler;
    final DeviceMatrix unsampler;
    final DeviceMatrix toPoints;
    final DeviceMatrix fromPoints;
    final List<Bank> banks = new ArrayList<>();

    /** A page of the stores. Whichever form the plan does not use has one element. */
    record Bank(FloatArray floats, ShortArray codes) {}

    Resident(Graphs graphs, Sizes sizes, Shape shape, Tuning tuning) {
        Scheme scheme = sizes.scheme();
        int batch = sizes.capacity().batch();
        levels = graphs.floats(sizes.batched(2L * shape.field));
        launchWords = Stream.of(0, 1)
                .map(parity -> graphs.constant(IntArray.fromElements(parity, tuning.steps(), tuning.group())))
                .toList();
        layers = graphs.floats(sizes.batched(shape.layers));
        medium = graphs.floats(shape.cells);
        scatterer = graphs.floats(shape.cells);
        profiles = graphs.constant(profiles(sizes, shape));
        spans = graphs.ints(sizes.batched(shape.spans));
        probeIndex = graphs.ints(sizes.batched(sizes.probeIndex()));
        probeWeights = graphs.floats(sizes.batched(sizes.probeWeights()));
        records = graphs.floats(sizes.batched(sizes.records()));
        sampled = graphs.floats(sizes.batched(sizes.sampled()));
        traces = graphs.floats(sizes.batched(sizes.traces()));
        gates = graphs.floats(sizes.batched(sizes.traces()));
        image = graphs.floats(sizes.batched(shape.cells));
        spectra = graphs.floats(sizes.batched(sizes.spectra()));
        twiddles = graphs.constant(FloatArray.fromArray(FilterKernel.twiddles(sizes.fftSize())));
        opposites = graphs.constant(IntArray.fromArray(FilterKernel.opposites(sizes.fftSize())));
        resampler = DeviceMatrix.shared(graphs, scheme.resampler());
        unsampler = DeviceMatrix.shared(graphs, scheme.resampler().transpose());
        toPoints = DeviceMatrix.perShot(graphs, sizes.receivers(), sizes.links(), batch);
        fromPoints = DeviceMatrix.perShot(graphs, sizes.probes(), sizes.links(), batch);
        for (int bank = 0; bank < sizes.banks(); bank++) {
            int length = Math.toIntExact(sizes.bank(bank) * sizes.cellsPerFloat());
            banks.add(new Bank(
                    graphs.floats(shape.compressed ? 1 : length), graphs.shorts(shape.compressed ? length : 1)));
        }
    }

    private static FloatArray profiles(Sizes sizes, Shape shape) {
        List<AxisScheme> axes = sizes.scheme().axes();
        List<Integer> directions =
                shape.volume ? List.of(Shape.SLOW, Shape.MIDDLE, Shape.DOWN) : List.of(Shape.SLOW, Shape.DOWN);
        FloatArray profiles = new FloatArray(Math.toIntExact(shape.potential(Shape.SLOW, 0) + sizes.potentials()));
        for (int index = 0; index < axes.size(); index++) {
            AxisScheme axis = axes.get(index);
            for (int node = 0; node <= axis.size(); node++) {
                int entry = shape.profile(directions.get(index), node);
                if (node < axis.size()) {
                    profiles.set(entry, axis.damping()[node]);
                    profiles.set(entry + 1, axis.decay()[node]);
                }
                profiles.set(entry + 2, axis.edgeGain()[node]);
            }
            if (shape.density) {
                Segments.put(axis.potential(), profiles, shape.potential(directions.get(index), 0));
            }
        }
        return profiles;
    }
}
