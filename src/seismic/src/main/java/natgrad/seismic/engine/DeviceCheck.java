package natgrad.seismic.engine;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Sobolev;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.DeviceException;
import natgrad.kernels.DeviceGroup;
import natgrad.kernels.Scheme;
import natgrad.seismic.Domain;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/**
 * Holds a device to the CPU on a tiny problem, since a faulty driver or compiler can give wrong numbers silently. The
 * problem has the job's features, and runs with the job's tuning and compression. It always has checkpoints and a mute.
 */
record DeviceCheck(boolean volume, int order, boolean freeSurface, boolean density, boolean compressed) {
    private static final double TOLERANCE = 5e-4;

    /** The backends round stored wavefields in different ways, each to about three digits. */
    private static final double COMPRESSED_TOLERANCE = 5e-3;

    private static final Set<List<Object>> PASSED = ConcurrentHashMap.newKeySet();

    /** Checks each device of a plan, unless it is the CPU or has passed this check before. */
    static void before(Plan plan) {
        Scheme scheme = plan.discrete.scheme;
        DeviceCheck check = new DeviceCheck(
                scheme.isVolume(),
                2 * scheme.radius(),
                scheme.freeSurface(),
                scheme.hasDensity(),
                plan.capacity.stores().compressed());
        List<Backend> devices = plan.backend instanceof DeviceGroup group
                ? group.devices().subList(0, plan.capacity.lanes())
                : List.of(plan.backend);
        for (Backend device : devices) {
            if (device.isGpu()) {
                Backend tuned = device.asFor(scheme, plan.capacity);
                if (!PASSED.contains(List.of(tuned, check))) {
                    check.requireAgreement(tuned);
                    PASSED.add(List.of(tuned, check));
                }
            }
        }
    }

    void requireAgreement(Backend device) {
        double error = Vectors.relativeError(exercise(device), exercise(Backends.cpu()));
        if (!(error <= (compressed ? COMPRESSED_TOLERANCE : TOLERANCE))) {
            throw new DeviceException(String.format(
                    Locale.ROOT,
                    "%s differs from the CPU by %.2g on a small test, so its results cannot be trusted. Use --device cpu.",
                    device.id(),
                    error));
        }
    }

    /** A Gram product, which takes every kind of sweep and the FFT. The model is so small that the layers matter. */
    private double[] exercise(Backend backend) {
        List<Axis> axes = volume
                ? List.of(new Axis(9, 10), new Axis(5, 9), new Axis(13, 8))
                : List.of(new Axis(9, 10), new Axis(13, 8));
        int nodes = axes.stream().mapToInt(Axis::size).reduce(1, Math::multiplyExact);
        Domain domain =
                new Domain(axes, freeSurface, Vectors.of(density ? nodes : 0, node -> 1200 + 200 * Math.cos(node)));
        Spread receivers = new Spread(List.of(at(3, 30, 21), at(44, 12, 21), at(80, 5, 60)));
        Survey survey = new Survey(
                List.of(
                        new Shot(Spread.point(at(25, 9, 16)), receivers),
                        new Shot(
                                Spread.point(at(70, 22, 35)),
                                new double[] {1},
                                receivers,
                                List.of(Gate.OPEN, new Gate(2, 0.1, 0.15, 0.03), Gate.OPEN))),
                Wavelet.ricker(14, 0.08),
                new Axis(24, 0.008));
        double[] velocity = Vectors.of(nodes, node -> 1500 + 5 * domain.depthOf(node));
        Plan plan = new Plan(
                backend,
                domain,
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC.withOrder(order).withStride(1),
                Workload.of(Problem.Need.JACOBIAN, survey));
        try (WaveSolver solver = WaveSolver.unchecked(plan.checkpointed(compressed))) {
            return solver.in(velocity).gram(new Sobolev(1)).apply(Vectors.of(nodes, Math::sin));
        }
    }

    private double[] at(double x, double y, double z) {
        return volume ? new double[] {x, y, z} : new double[] {x, z};
    }
}
