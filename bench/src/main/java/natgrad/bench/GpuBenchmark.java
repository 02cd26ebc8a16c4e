package natgrad.bench;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.Lane;
import natgrad.kernels.Propagator;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.invert.WaveProblem;
import tools.jackson.databind.json.JsonMapper;

/**
 * Our side of {@code bench/gpu}. Arguments: {@code device}, {@code speed}, {@code variants} or {@code agreement}; {@code plane} or
 * {@code volume}; {@code full} or {@code small}; a device; and a folder for the peer's copy of the work. It prints a line of
 * JSON for each result.
 */
public final class GpuBenchmark {
    private static final int ROUNDS = 3;
    private static final int CHECKED_SHOTS = 4;

    /** In seconds: about the longest for which Deepwave can keep the volume's whole background on a card of 80 GB. */
    private static final double LONGEST_RECORD = 3.2;

    private static final String TUNING = "natgrad.tornado.";
    private static final Pattern SETTING = Pattern.compile("([a-z]+)=([a-z0-9]+)");

    private final Backend device;
    private final Domain domain;
    private final Survey survey;
    private final double[] velocity;
    private final double[] change;
    private long sweepNanos;

    private GpuBenchmark(Backend device, boolean volume, boolean small) {
        this.device = device;
        if (volume) {
            domain = small ? Work.cube(24, 24) : Work.cube(400, 400);
            survey = small ? Work.carpet(24, 1, 0.3) : Work.carpet(400, 1, LONGEST_RECORD);
            velocity = Work.generated(domain);
        } else {
            Survey all = Work.marmousi2(small ? 2 : 64);
            domain = Work.HEADLINE.domain();
            survey = small
                    ? new Survey(
                            all.shots(), all.wavelet(), new Axis(100, all.time().spacing()))
                    : all;
            velocity = Work.HEADLINE.velocity();
        }
        change = Vectors.of(velocity.length, node -> node % 7 - 3);
    }

    public static void main(String[] arguments) {
        Backend device = Backends.devices(arguments[3]).getFirst();
        if (arguments[0].equals("device")) {
            print(Map.of("id", device.id(), "name", device.description(), "gpu", device.isGpu()));
            return;
        }
        GpuBenchmark benchmark = new GpuBenchmark(device, arguments[1].equals("volume"), arguments[2].equals("small"));
        switch (arguments[0]) {
            case "speed" -> {
                Export.write(
                        Path.of(arguments[4]), arguments[1], benchmark.domain, benchmark.survey, benchmark.velocity);
                benchmark.speed();
            }
            case "variants" -> benchmark.variants();
            case "agreement" -> benchmark.agreement();
            default -> throw new IllegalArgumentException("There is no stage " + arguments[0]);
        }
    }

    private static void print(Map<String, Object> result) {
        System.out.println(new JsonMapper().writeValueAsString(result));
    }

    private WaveSolver solver(Backend backend, Numerics numerics, Problem.Need need, int shots) {
        return new WaveSolver(new Plan(
                backend,
                domain,
                survey,
                VelocityRange.of(velocity),
                numerics,
                new Workload(need, shots).near(velocity)));
    }

    private WaveSolver timedSolver(Numerics numerics, Problem.Need need) {
        return solver(
                (Backend) timed(Backend.class, device),
                numerics,
                need,
                survey.shots().size());
    }

    /** Stands in for a backend, its propagator and their lanes, to time the sweeps apart from the host's work. */
    private Object timed(Class<?> type, Object target) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
            long began = System.nanoTime();
            try {
                Object result = method.invoke(target, arguments);
                Class<?> returned = method.getReturnType();
                return returned == Propagator.class || returned == Lane.class ? timed(returned, result) : result;
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            } finally {
                sweepNanos += method.getName().equals("advance") ? System.nanoTime() - began : 0;
            }
        });
    }

    /** Forward and gradient start from a new model each time, and a Gram product reuses the background. */
    private void speed() {
        try (WaveSolver solver = timedSolver(Numerics.AUTOMATIC, Problem.Need.LOSS)) {
            time("FORWARD", solver, ROUNDS, () -> solver.in(velocity).model());
        }
        try (WaveSolver solver = timedSolver(Numerics.AUTOMATIC, Problem.Need.GRADIENT)) {
            float[] silence = new float[survey.gatherSize(survey.shots().getFirst())];
            Problem problem = new WaveProblem(solver, _ -> silence);
            time(
                    "GRADIENT",
                    solver,
                    ROUNDS,
                    () -> List.of(
                            problem.evaluate(velocity, Problem.Need.GRADIENT).gradient()));
        }
        try (WaveSolver solver = timedSolver(Numerics.AUTOMATIC, Problem.Need.JACOBIAN)) {
            LinearOperator gram = solver.in(velocity).gram(Metric.L2);
            time("GRAM", solver, ROUNDS, () -> List.of(gram.apply(change)));
        }
    }

    /** On every cell, so that no thread is idle. */
    private void variants() {
        List<String> variants = domain.axes().size() == 3
                ? List.of("defaults", "run=1", "run=4", "run=16", "deep=32")
                : List.of("defaults", "run=1", "run=16", "deep=32", "steps=2 replay=false");
        for (String variant : variants) {
            SETTING.matcher(variant)
                    .results()
                    .forEach(setting -> System.setProperty(TUNING + setting.group(1), setting.group(2)));
            try (WaveSolver solver = timedSolver(Numerics.AUTOMATIC.withEveryCell(), Problem.Need.LOSS)) {
                time(variant, solver, 1, () -> solver.in(velocity).model());
            }
            System.getProperties().keySet().removeIf(key -> key.toString().startsWith(TUNING));
        }
    }

    /** The first run compiles, and is not timed. */
    private void time(String name, WaveSolver solver, int rounds, Supplier<List<?>> operation) {
        Object[] first = operation.get().toArray();
        long updates = solver.updates();
        sweepNanos = 0;
        double[] seconds = new double[rounds];
        boolean repeats = true;
        for (int round = 0; round < rounds; round++) {
            long began = System.nanoTime();
            List<?> result = operation.get();
            seconds[round] = (System.nanoTime() - began) / 1e9;
            repeats &= Arrays.deepEquals(first, result.toArray());
        }
        print(Map.of(
                "name",
                name,
                "seconds",
                seconds,
                "sweep_seconds",
                sweepNanos / 1e9 / rounds,
                "updates",
                (solver.updates() - updates) / rounds,
                "repeats",
                repeats));
    }

    private void agreement() {
        List<Shot> shots = Arrays.stream(survey.spreadOut(CHECKED_SHOTS))
                .mapToObj(survey.shots()::get)
                .toList();
        print(Map.of("error", Vectors.relativeError(gradient(device, shots), gradient(Backends.cpu(), shots))));
    }

    private double[] gradient(Backend backend, List<Shot> shots) {
        try (WaveSolver solver = solver(backend, Numerics.AUTOMATIC, Problem.Need.GRADIENT, shots.size())) {
            return solver.in(velocity, shots).migrate(false, (_, traces) -> traces);
        }
    }
}
