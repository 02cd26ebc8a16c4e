package natgrad.seismic.wave;

import java.util.List;
import java.util.Locale;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Sobolev;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/** Holds a device to the CPU on a tiny problem, since a faulty driver or compiler can give wrong numbers silently. */
final class DeviceCheck {
    private static final double TOLERANCE = 5e-4;

    private DeviceCheck() {}

    static void requireAgreement(Backend device) {
        double error = Vectors.relativeError(exercise(device), exercise(Backends.cpu()));
        if (!(error <= TOLERANCE)) {
            throw new IllegalStateException(String.format(
                    Locale.ROOT,
                    "%s differs from the CPU by %.2g on a small test, so its results cannot be trusted. Use --device cpu.",
                    device.id(),
                    error));
        }
    }

    /** A Gram product, which takes every kind of sweep and the FFT. */
    private static double[] exercise(Backend backend) {
        Domain domain = new Domain(new Axis(21, 10), new Axis(13, 8));
        Spread receivers = Spread.line(new Axis(5, 43), 21);
        Survey survey = new Survey(
                List.of(new Shot(Spread.point(55, 16), receivers), new Shot(Spread.point(140, 35), receivers)),
                Wavelet.ricker(14, 0.08),
                new Axis(30, 0.008));
        double[] velocity = Vectors.of(domain.nodes(), node -> 1500 + 5 * domain.depthOf(node));
        try (WaveSolver solver = new WaveSolver(new Plan(
                backend,
                domain,
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.JACOBIAN, survey)))) {
            return solver.in(velocity).gram(new Sobolev(1)).apply(Vectors.of(velocity.length, Math::sin));
        }
    }
}
