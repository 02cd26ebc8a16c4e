package natgrad.kernels.tornado;

import natgrad.kernels.Capacity;
import natgrad.kernels.Probes;
import natgrad.kernels.Scheme;
import natgrad.kernels.SpectralFilter;

/** The lengths of one shot's arrays on the device. */
record Sizes(Scheme scheme, Capacity capacity) {
    long fields() {
        return 2L * WaveKernel.plane(scheme.rows(), scheme.depth());
    }

    long layers() {
        return WaveKernel.layerCells(scheme.rows(), scheme.depth());
    }

    long spans() {
        return 2L * scheme.windows() * scheme.columns();
    }

    /** For the sources, then the receivers. */
    long probeIndex() {
        return 2L * WaveKernel.indexLength(scheme.rows(), capacity.probes());
    }

    long probeWeights() {
        return WaveKernel.weightsLength(capacity.probes(), scheme.steps());
    }

    long records() {
        return (long) scheme.steps() * capacity.probes();
    }

    long sampled() {
        return (long) scheme.samples() * capacity.probes();
    }

    long traces() {
        return (long) scheme.samples() * capacity.receivers();
    }

    int pairs() {
        return Math.ceilDiv(capacity.receivers(), 2);
    }

    int fftSize() {
        return SpectralFilter.sizeFor(scheme.samples());
    }

    long spectra() {
        return 2L * pairs() * fftSize();
    }

    /** Zero where nothing is stored. */
    long store() {
        return capacity.stores() == 0
                ? 0
                : capacity.checkpoints() * (fields() + layers())
                        + (long) capacity.storedWindows(scheme) * scheme.cells();
    }

    int spreadEntries() {
        return capacity.receivers() * Probes.WIDTH;
    }

    /** The length of an array that holds this much for each shot of a batch. */
    int batched(long perShot) {
        return Math.toIntExact(perShot * capacity.batch());
    }

    long longestPerShot() {
        return Math.max(Math.max(fields(), records()), Math.max(Math.max(sampled(), spectra()), store()));
    }

    /** All elements, with the staging copies of what is transferred. */
    long total() {
        long geometry = spans()
                + probeIndex()
                + probeWeights()
                + 4L * spreadEntries()
                + capacity.probes()
                + capacity.receivers();
        long perShot =
                fields() + layers() + records() + sampled() + 3 * traces() + spectra() + scheme.cells() + 2 * geometry;
        return capacity.batch() * (perShot + capacity.stores() * store())
                + 7L * scheme.cells()
                + 4L * scheme.resampler().entries();
    }
}
