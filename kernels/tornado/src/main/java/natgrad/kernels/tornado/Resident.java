package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The arrays that stay on the device for a whole job, laid out as the kernels read them. */
final class Resident {
    final FloatArray fields;
    final FloatArray layers;
    final FloatArray medium;
    final FloatArray profiles;
    final IntArray spans;
    final IntArray probeIndex;
    final FloatArray probeWeights;
    final FloatArray records;
    final FloatArray sampled;
    final FloatArray traces;
    final FloatArray image;
    final FloatArray spectra;
    final FloatArray twiddles;
    final IntArray opposites;
    final DeviceMatrix resampler;
    final DeviceMatrix unsampler;
    final DeviceMatrix toPoints;
    final DeviceMatrix fromPoints;

    /** The stores, split among arrays short enough for the device. */
    final List<FloatArray> banks = new ArrayList<>();

    final int storesPerBank;

    Resident(Graphs graphs, Sizes sizes, long longestArray) {
        Scheme scheme = sizes.scheme();
        Capacity capacity = sizes.capacity();
        fields = graphs.hold(new FloatArray(sizes.batched(sizes.fields())));
        layers = graphs.hold(new FloatArray(sizes.batched(sizes.layers())));
        medium = graphs.hold(medium(scheme));
        profiles = graphs.hold(profiles(scheme));
        spans = graphs.hold(new IntArray(sizes.batched(sizes.spans())));
        probeIndex = graphs.hold(new IntArray(sizes.batched(sizes.probeIndex())));
        probeWeights = graphs.hold(new FloatArray(sizes.batched(sizes.probeWeights())));
        records = graphs.hold(new FloatArray(sizes.batched(sizes.records())));
        sampled = graphs.hold(new FloatArray(sizes.batched(sizes.sampled())));
        traces = graphs.hold(new FloatArray(sizes.batched(sizes.traces())));
        image = graphs.hold(new FloatArray(sizes.batched(scheme.cells())));
        spectra = graphs.hold(new FloatArray(sizes.batched(sizes.spectra())));
        twiddles = graphs.hold(FloatArray.fromArray(FilterKernel.twiddles(sizes.fftSize())));
        opposites = graphs.hold(IntArray.fromArray(FilterKernel.opposites(sizes.fftSize())));
        resampler = DeviceMatrix.shared(graphs, scheme.resampler());
        unsampler = DeviceMatrix.shared(graphs, scheme.resampler().transpose());
        toPoints = DeviceMatrix.perShot(graphs, capacity.receivers(), sizes.spreadEntries(), capacity.batch());
        fromPoints = DeviceMatrix.perShot(graphs, capacity.probes(), sizes.spreadEntries(), capacity.batch());
        int store = Math.max(1, sizes.batched(sizes.store()));
        storesPerBank = (int) (longestArray / store);
        for (int left = Math.max(1, capacity.stores()); left > 0; left -= storesPerBank) {
            banks.add(graphs.hold(new FloatArray(Math.min(left, storesPerBank) * store)));
        }
    }

    private static FloatArray medium(Scheme scheme) {
        FloatArray medium = new FloatArray((WaveKernel.POTENTIALS + (scheme.hasDensity() ? 2 : 0)) * scheme.cells());
        if (scheme.hasDensity()) {
            Segments.put(scheme.across().potential(), medium, (long) WaveKernel.POTENTIALS * scheme.cells());
            Segments.put(scheme.down().potential(), medium, (WaveKernel.POTENTIALS + 1L) * scheme.cells());
        }
        return medium;
    }

    private static FloatArray profiles(Scheme scheme) {
        FloatArray profiles = new FloatArray(scheme.axes().stream()
                .mapToInt(axis -> WaveKernel.profileLength(axis.size()))
                .sum());
        int at = 0;
        for (AxisScheme axis : scheme.axes()) {
            Segments.put(axis.stencil(), profiles, at);
            profiles.set(at + WaveKernel.EDGE_WEIGHT, axis.edgeWeight());
            for (int node = 0; node <= axis.size(); node++) {
                int entry = at + WaveKernel.NODES + 3 * node;
                if (node < axis.size()) {
                    profiles.set(entry, axis.damping()[node]);
                    profiles.set(entry + 1, axis.decay()[node]);
                }
                profiles.set(entry + 2, axis.edgeGain()[node]);
            }
            at += WaveKernel.profileLength(axis.size());
        }
        return profiles;
    }
}
