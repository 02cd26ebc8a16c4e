package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.SpectralMetric;
import natgrad.core.metric.StateSpace;
import natgrad.kernels.Lane;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import org.jspecify.annotations.Nullable;

/**
 * JᵀMJ, batch by batch: Born, metric, adjoint. A spectral metric is applied where the traces are, so that they never
 * leave the device. Any other metric gets them on the host.
 */
final class GramOperator {
    private final LinearisedModelling modelling;

    private final Weighting weighting;

    /** A metric's action on the Born traces in a lane. */
    private interface Weighting {
        /** Comes before the Born sweep. */
        default void prepare(Batch batch, Lane lane) {}

        /** Replaces x with Mx, divided by the factor that it returns. */
        double apply(Batch batch, Lane lane);

        /** xᵀMx. */
        double form(Batch batch, Lane lane);
    }

    GramOperator(LinearisedModelling modelling, Metric metric, Axis time) {
        this.modelling = modelling;

        this.weighting = metric instanceof SpectralMetric spectral
                ? new OnDevice(spectral.spectrum(List.of(time)))
                : new OnHost(metric, time);
    }

    double[] apply(double[] change) {
        double scale = modelling.scatter(change);
        return modelling.imageStored((batch, lane) -> {
            weighting.prepare(batch, lane);
            batch.born(lane);
            double factor = weighting.apply(batch, lane);
            return new LinearisedModelling.Image(batch.adjoint(lane), scale * factor);
        });
    }

    double quadraticForm(double[] change) {
        double scale = modelling.scatter(change);
        double[] sum = {0};
        modelling.overStored(
                (batch, lane) -> {
                    weighting.prepare(batch, lane);
                    batch.born(lane);
                    return weighting.form(batch, lane);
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
        public double apply(Batch batch, Lane lane) {
            if (filter != null) {
                lane.filter(filter);
            }
            return scale;
        }

        @Override
        public double form(Batch batch, Lane lane) {
            if (root != null) {
                lane.filter(root);
            }
            return scale * lane.energy();
        }
    }

    private record OnHost(Metric metric, Axis time) implements Weighting {
        @Override
        public void prepare(Batch batch, Lane lane) {
            var _ = batch.background(lane);
        }

        @Override
        public double apply(Batch batch, Lane lane) {
            List<float[]> states = batch.background(lane);
            List<float[]> traces = lane.gathers(1);
            List<double[]> weighted = IntStream.range(0, traces.size())
                    .mapToObj(i -> at(states.get(i)).apply(Floats.widen(traces.get(i), 1)))
                    .toList();
            double peak = weighted.stream().mapToDouble(Vectors::maxAbs).max().orElseThrow();
            lane.setGathers(
                    weighted.stream()
                            .map(gather -> Floats.narrow(gather, peak == 0 ? 0 : 1 / peak))
                            .toList(),
                    1);
            return peak;
        }

        @Override
        public double form(Batch batch, Lane lane) {
            List<float[]> states = batch.background(lane);
            List<float[]> traces = lane.gathers(1);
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
