package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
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

    private GramOperator(LinearisedModelling modelling, Weighting weighting) {
        this.modelling = modelling;
        this.weighting = weighting;
    }

    static GramOperator of(LinearisedModelling modelling, Metric metric, Axis time) {
        return new GramOperator(
                modelling,
                metric instanceof SpectralMetric spectral
                        ? new OnDevice(spectral.spectrum(List.of(time)))
                        : new OnHost((_, modelled, change) -> metric.at(
                                        new StateSpace(modelled.length / time.size(), List.of(time)),
                                        Floats.widen(modelled, 1))
                                .operator()
                                .apply(Floats.widen(change, 1))));
    }

    static GramOperator of(LinearisedModelling modelling, LinearisedModelling.GatherWeighting weighting) {
        return new GramOperator(
                modelling,
                new OnHost((shot, modelled, change) -> Floats.widen(weighting.apply(shot, modelled, change), 1)));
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

    /** Mx in float64, since a metric's values may lie outside float32's range. */
    private interface Product {
        double[] of(int shot, float[] modelled, float[] change);
    }

    private record OnHost(Product product) implements Weighting {
        @Override
        public void prepare(Batch batch, Lane lane) {
            var _ = batch.background(lane);
        }

        @Override
        public double apply(Batch batch, Lane lane) {
            List<double[]> weighted = weighted(batch, lane, lane.gathers(1));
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
            List<float[]> traces = lane.gathers(1);
            List<double[]> weighted = weighted(batch, lane, traces);
            return IntStream.range(0, traces.size())
                    .mapToDouble(i -> Vectors.dot(Floats.widen(traces.get(i), 1), weighted.get(i)))
                    .sum();
        }

        private List<double[]> weighted(Batch batch, Lane lane, List<float[]> traces) {
            List<float[]> states = batch.background(lane);
            return IntStream.range(0, traces.size())
                    .mapToObj(i -> product.of(batch.first + i, states.get(i), traces.get(i)))
                    .toList();
        }
    }
}
