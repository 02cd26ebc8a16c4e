package natgrad.seismic.wave;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.SpectralMetric;
import natgrad.core.metric.StateSpace;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import org.jspecify.annotations.Nullable;

/**
 * JᵀMJ, batch by batch: Born, metric, adjoint. A spectral metric is applied where the traces are, so that they never
 * leave the device. Any other metric gets them on the host.
 */
final class GramOperator {
    private final Wavefields wavefields;

    private final Weighting weighting;

    /** A metric's action on the Born traces in a lane. */
    private interface Weighting {
        /** Replaces x with Mx, divided by the factor that it returns. */
        double apply(Batch batch);

        /** xᵀMx. */
        double form(Batch batch);
    }

    GramOperator(Wavefields wavefields, Metric metric, Axis time) {
        this.wavefields = wavefields;

        this.weighting = metric instanceof SpectralMetric spectral
                ? new OnDevice(spectral.spectrum(List.of(time)))
                : new OnHost(metric, time);
    }

    double[] apply(double[] change) {
        double scale = wavefields.scatter(change);
        return wavefields.imageStored(batch -> {
            batch.born();
            double factor = weighting.apply(batch);
            return new Wavefields.Image(batch.adjoint(), scale * factor);
        });
    }

    double quadraticForm(double[] change) {
        double scale = wavefields.scatter(change);
        double[] sum = {0};
        wavefields.overStored(
                batch -> {
                    batch.born();
                    return weighting.form(batch);
                },
                form -> sum[0] += form);
        return scale * scale * sum[0];
    }

    private static final class OnDevice implements Weighting {
        /** Dividing by the lowest mode's gain keeps the wavelet's band, which lies near it, of order 1. */
        private final double scale;

        private final @Nullable SpectralFilter filter;
        private final @Nullable SpectralFilter root;

        OnDevice(double[] spectrum) {
            this.scale = spectrum[0];
            double[] gains = Vectors.scale(1 / scale, spectrum);
            boolean flat = Arrays.stream(spectrum).allMatch(gain -> gain == spectrum[0]);
            this.filter = flat ? null : SpectralFilter.of(gains);
            this.root = flat ? null : SpectralFilter.of(Vectors.of(gains.length, k -> Math.sqrt(gains[k])));
        }

        @Override
        public double apply(Batch batch) {
            if (filter != null) {
                batch.lane.filter(filter);
            }
            return scale;
        }

        @Override
        public double form(Batch batch) {
            if (root != null) {
                batch.lane.filter(root);
            }
            return scale * batch.lane.energy();
        }
    }

    private record OnHost(Metric metric, Axis time) implements Weighting {
        @Override
        public double apply(Batch batch) {
            List<float[]> states = batch.background();
            List<float[]> traces = batch.lane.gathers();
            List<double[]> weighted = IntStream.range(0, traces.size())
                    .mapToObj(i -> at(states.get(i)).apply(Floats.widen(traces.get(i), 1)))
                    .toList();
            double peak = weighted.stream().mapToDouble(Vectors::maxAbs).max().orElseThrow();
            batch.lane.setGathers(weighted.stream()
                    .map(gather -> Floats.narrow(gather, peak == 0 ? 0 : 1 / peak))
                    .toList());
            return peak;
        }

        @Override
        public double form(Batch batch) {
            List<float[]> states = batch.background();
            List<float[]> traces = batch.lane.gathers();
            return IntStream.range(0, traces.size())
                    .mapToDouble(i -> at(states.get(i)).quadraticForm(Floats.widen(traces.get(i), 1)))
                    .sum();
        }

        private LinearOperator at(float[] gather) {
            return metric.at(new StateSpace(gather.length / time.size(), List.of(time)), Floats.widen(gather, 1))
                    .operator();
        }
    }
}
